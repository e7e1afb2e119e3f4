<script lang="ts">
  import { X } from 'lucide';
  import { openActionMenu } from '../../core/actions/menu';
  import { hintFor } from '../../core/actions/registry';
  import { placeName } from '../../core/hosts/hosts.svelte';
  import { branchOf } from '../../core/sessions/branch';
  import { markOf } from '../../core/sessions/marks';
  import { sessions, titleOf } from '../../core/sessions/sessions.svelte';
  import { showSession } from '../../core/sessions/show';
  import StateMark from '../../core/sessions/StateMark.svelte';
  import Icon from '../../kit/Icon.svelte';
  import { isMenuKey } from '../../kit/menu.svelte';
  import { matches } from '../../kit/shortcut';
  import { moveAmongTabs } from '../../kit/tabs';
  import { hideTab, rename } from '../sessions/actions';
  import { tabLabels } from './labels';
  import { sessionMenu } from './menus';
  import { dragTab } from './reorder';
  import SessionTitle from './SessionTitle.svelte';

  const names = $derived(
    sessions.tabs.map((session) => ({
      title: titleOf(session),
      workspace: placeName(sessions.workspaceWith(session.workspace)),
      branch: branchOf(session),
    })),
  );
  const labels = $derived(tabLabels(names));

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }, session: number) {
    if (event.key === 'Enter' || event.key === ' ') showSession(session);
    else if (matches(rename.shortcut, event)) rename.run({ session });
    else if (event.key === 'Delete') hideTab.run({ session });
    else if (isMenuKey(event))
      openActionMenu(event.currentTarget, sessionMenu(session), { session });
    else return moveAmongTabs(event);
    event.preventDefault();
  }

  function hide(event: Event, session: number) {
    event.stopPropagation();
    hideTab.run({ session });
  }

  function keepInView(tab: Element) {
    const reveal = () => tab.scrollIntoView({ block: 'nearest' });
    // At launch, scrolling at once would force a first layout, and so resize what is observed.
    const observer = new ResizeObserver(() => requestAnimationFrame(reveal));
    observer.observe(tab.parentElement ?? tab);
    return () => observer.disconnect();
  }
</script>

<div
  role="tablist"
  aria-label="Open sessions"
  onwheel={(event) => (event.currentTarget.scrollLeft += event.deltaY)}
>
  {#each sessions.tabs as session, index (session.id)}
    {const id = $derived(session.id)}
    {const active = $derived(id === sessions.activeId)}
    {const mark = $derived(markOf(session))}
    {const label = $derived(labels[index])}
    <div
      class="tab"
      role="tab"
      aria-selected={active}
      title={Object.values(names[index] ?? {})
        .filter(Boolean)
        .join(' · ')}
      tabindex={active ? 0 : -1}
      onclick={() => showSession(id)}
      onpointerdown={(event) => dragTab(event, id)}
      ondblclick={() => rename.run({ session: id })}
      onauxclick={(event) => event.button === 1 && hide(event, id)}
      oncontextmenu={(event) => openActionMenu(event, sessionMenu(id), { session: id })}
      onkeydown={(event) => onkeydown(event, id)}
      {@attach active && keepInView}
    >
      <SessionTitle {session} where="tab" label={label?.title} />
      {#if label?.qualifier}<small class="truncate muted">{label.qualifier}</small>{/if}
      <span class="end">
        {#if mark}<StateMark {mark} />{/if}
        <!-- For the pointer only: a tab cannot hold a button, and the keyboard has Delete. -->
        <span class="hide" aria-hidden="true" title={hintFor(hideTab)} onclick={(e) => hide(e, id)}>
          <Icon icon={X} size={12} />
        </span>
      </span>
    </div>
  {/each}
</div>

<style>
  [role='tablist'] {
    display: flex;
    gap: 2px;
    overflow-x: auto;
    scrollbar-width: none;
  }
  .tab {
    min-width: 112px;
    max-width: 220px;
    padding-right: var(--s1);
  }
  .tab:has(small) {
    min-width: 150px;
  }
  small {
    flex: none;
    max-width: 45%;
  }
  .tab:global([data-dragged]) {
    z-index: 1;
    background: var(--raised);
    outline: 1px solid var(--border-strong);
  }
  /* One place for the mark and the cross, so that no tab moves as turns begin and end. */
  .end {
    display: grid;
    flex: none;
    place-items: center;
  }
  /* A title that is cut gets that place first, while it shows nothing. */
  .tab[aria-selected='false']:not(:hover) .end:has(> :only-child) {
    flex: 0 10000 auto;
    min-width: 0;
  }
  .end > :global(*) {
    grid-area: 1 / 1;
  }
  .hide {
    z-index: 1;
    padding: 3px;
    border-radius: var(--s1);
    color: var(--muted);
    visibility: hidden;
  }
  .tab:hover .hide,
  [aria-selected='true'] .hide:only-child {
    visibility: visible;
  }
  .tab:hover :global([data-mark]) {
    opacity: 0;
  }
  .hide:hover {
    background: var(--selected);
  }
</style>
