<script lang="ts">
  import { ChevronDown, ChevronRight, Pin } from 'lucide';
  import type { Session } from '../../contract';
  import { hostOf } from '../../core/hosts/hosts.svelte';
  import { attemptsWith, isBusy, labelOf } from '../../core/sessions/attempts';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import StateMark from '../../core/sessions/StateMark.svelte';
  import Icon from '../../kit/Icon.svelte';
  import Age from './Age.svelte';
  import SessionFacts from './SessionFacts.svelte';
  import SessionTitle from './SessionTitle.svelte';
  import { heightOf, type TreeRow } from './tree';

  interface Props {
    row: TreeRow;
    selected: boolean;
    atCursor: boolean;
    onchoose: () => void;
    ontoggle: () => void;
    onmenu: (event: MouseEvent) => void;
  }

  let { row, selected, atCursor, onchoose, ontoggle, onmenu }: Props = $props();

  const current = $derived(
    row.type === 'workspace' && row.workspace.id === sessions.selectedWorkspace,
  );

  const host = $derived(row.type === 'workspace' ? hostOf(row.workspace.id) : undefined);

  /** Under its group's row, an attempt goes by its model, unless it has a title of its own. */
  function shortLabel(session: Session) {
    const group = session.closed ? [] : attemptsWith(session, sessions.byId.values());
    const isShared = group.some(({ id, title }) => id !== session.id && title === session.title);
    return isShared ? labelOf(session) : undefined;
  }

  function toggle(event: Event) {
    event.stopPropagation();
    ontoggle();
  }
</script>

<!-- The tree keeps the focus and handles the keys. -->
<!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
<div
  id={row.key}
  role="treeitem"
  aria-level={row.level}
  aria-selected={selected}
  aria-expanded={'expanded' in row ? row.expanded : undefined}
  class={[row.type, { cursor: atCursor, marked: row.mark, current }]}
  style:--row="{heightOf(row)}px"
  onclick={onchoose}
  oncontextmenu={onmenu}
>
  {#if row.type === 'session'}
    <span class="line">
      <SessionTitle session={row.session} where="tree" label={shortLabel(row.session)} />
      {#if row.session.worktree && !row.session.closed}
        {#await import('../worktrees/WorktreeMark.svelte') then { default: WorktreeMark }}
          {#if row.type === 'session'}<WorktreeMark session={row.session} />{/if}
        {/await}
      {/if}
      {#if row.session.pinned}
        <span class="muted" role="img" aria-label="Pinned"><Icon icon={Pin} size={12} /></span>
      {/if}
      {#if row.mark}<StateMark mark={row.mark} />{/if}
    </span>
    <SessionFacts session={row.session} />
  {:else if row.type === 'attempts'}
    {const busy = $derived(row.attempts.filter(isBusy).length)}
    <span class="twisty" aria-hidden="true" onclick={toggle}>
      <Icon icon={row.expanded ? ChevronDown : ChevronRight} size={12} />
    </span>
    <span class="name stack">
      <span class="line">
        <span class="name truncate" dir="auto">{row.first.title ?? 'Untitled'}</span>
        {#if row.mark}<StateMark mark={row.mark} />{/if}
      </span>
      <small>{row.attempts.length} attempts{busy ? `, ${busy} at work` : ''}</small>
    </span>
  {:else if row.type === 'thread'}
    <span class="name truncate" dir="auto" title={row.thread.title}>
      {row.thread.title ?? 'Untitled'}
    </span>
    <Age at={row.thread.updatedAt} />
  {:else if row.type === 'more'}
    <small class="name truncate" title={row.listing.failure}>
      {#if row.listing.loading === 'older'}
        Loading…
      {:else}
        {row.listing.failure ? "Retry listing Codex's threads" : 'Show older threads'}
      {/if}
    </small>
  {:else}
    <span class="twisty" aria-hidden="true" onclick={toggle}>
      <Icon icon={row.expanded ? ChevronDown : ChevronRight} size={12} />
    </span>
    {#if row.type === 'workspace'}
      <span class="name truncate" title={row.workspace.path}>{row.workspace.name}</span>
      {#if host}
        {#await import('../hosts/HostLabel.svelte') then { default: HostLabel }}
          {#if host}<HostLabel {host} />{/if}
        {/await}
      {/if}
    {:else}
      <small class="name">{row.type === 'closed' ? 'Closed' : 'Scheduled'} ({row.count})</small>
    {/if}
    {#if row.mark}<StateMark mark={row.mark} />{/if}
  {/if}
</div>

<style>
  div {
    display: flex;
    gap: var(--s1);
    align-items: center;
    padding: 0 var(--s2) 0 2px;
    border-radius: var(--radius-small);
    color: var(--muted);
  }
  .session,
  .thread,
  .more {
    padding-left: 26px;
  }
  .session {
    flex-direction: column;
    gap: 0;
    align-items: stretch;
    justify-content: center;
  }
  .line {
    display: flex;
    gap: var(--s1);
    align-items: center;
    color: var(--text);
    line-height: 18px;
  }
  [aria-level='3'] .line {
    color: inherit;
  }
  .attempts {
    gap: 0;
    padding-left: 6px;
  }
  .stack {
    min-width: 0;
  }
  .stack small {
    display: block;
    color: var(--muted);
    font-size: 11px;
    line-height: 15px;
  }
  .closed,
  .scheduled {
    padding-left: 20px;
  }
  [aria-level='3'] {
    padding-left: 44px;
  }
  .workspace {
    font-weight: 600;
  }
  div:hover {
    background: var(--hover);
  }
  div[aria-selected='true'] {
    background: var(--selected);
  }
  .marked .line {
    font-weight: 500;
  }
  .current,
  .marked,
  [aria-selected='true'] {
    color: var(--text);
  }
  :global(:focus-visible) .cursor {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  .twisty {
    padding: var(--s2) var(--s1);
    color: var(--muted);
  }
  .name {
    flex: 1;
  }
  .workspace .name {
    flex-basis: auto;
  }
</style>
