<!-- @component Chooses the scope, and how its diffs are shown. -->
<script lang="ts">
  import { ArrowDown, ArrowUp, ChevronDown, ChevronsDownUp, ChevronsUpDown } from 'lucide';
  import { Columns2, List, Space, WrapText, type IconNode } from 'lucide';
  import type { ChangeScope } from '../../contract';
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import { enterPane } from '../../core/panes/focus';
  import { sidePane } from '../../core/panes/panes.svelte';
  import Icon from '../../kit/Icon.svelte';
  import IconButton from '../../kit/IconButton.svelte';
  import { openMenu } from '../../kit/menu.svelte';
  import ToggleButton from '../../kit/ToggleButton.svelte';
  import { counted } from '../../kit/words';
  import { commit } from '../commit/actions';
  import LineCounts from '../diff/LineCounts.svelte';
  import { CHANGES_PANE, nextChange, previousChange } from './actions';
  import BaseBranch from './BaseBranch.svelte';
  import { fileList, ignoreWhitespace, sideBySide, wrapLines } from './options';
  import type { Review } from './review.svelte';
  import { changesView } from './view.svelte';

  let { review, scope }: { review: Review; scope: ChangeScope } = $props();

  const SCOPES = {
    latest: 'Latest turn',
    since: 'Since the last turn',
    session: 'Whole session',
    uncommitted: 'Uncommitted',
    branch: 'Whole branch',
  };

  const files = $derived(review.list?.files ?? []);
  const sum = (key: 'added' | 'removed') => files.reduce((total, file) => total + file[key], 0);
  const anyOpen = $derived(review.sections.some((section) => section.isOpen));
  const title = $derived.by(() => {
    if (scope.type === 'against') return 'Against another session';
    return scope.type === 'turn' ? review.titleOf(scope.block) : SCOPES[scope.type];
  });

  /** This bar goes with its scope, so the focus needs a new place. */
  function show(scope: ChangeScope) {
    changesView.choose(scope);
    enterPane(CHANGES_PANE);
  }

  function choose({ currentTarget }: { currentTarget: Element }) {
    const types = Object.keys(SCOPES) as (keyof typeof SCOPES)[];
    openMenu(currentTarget, [
      ...types.map((type) => ({ title: SCOPES[type], run: () => show({ type }) })),
      ...review.turns.map(({ block, count }, index) => ({
        title: `${review.titleOf(block)} · ${counted(count, 'file')}`,
        run: () => show({ type: 'turn', block }),
        startsGroup: index === 0,
      })),
    ]);
  }
</script>

{#snippet option(name: string, icon: IconNode, setting: { value: boolean })}
  <ToggleButton {name} {icon} bind:pressed={setting.value} />
{/snippet}

<div class="bar">
  <div class="scope">
    {@render option('File list', List, fileList)}
    <button
      class="button quiet"
      aria-label="Changes to show: {title}"
      aria-haspopup="menu"
      onclick={choose}
    >
      <span class="truncate">{title}</span>
      <Icon icon={ChevronDown} size={12} />
    </button>
    {#if scope.type === 'branch'}<BaseBranch {review} />{/if}
    <small class="muted truncate">
      {#if files.length}
        {counted(files.length, 'file')}
        <LineCounts added={sum('added')} removed={sum('removed')} />
      {/if}
    </small>
  </div>
  <div>
    <ActionButton action={previousChange} icon={ArrowUp} />
    <ActionButton action={nextChange} icon={ArrowDown} />
    <IconButton
      name={anyOpen ? 'Collapse all' : 'Expand all'}
      icon={anyOpen ? ChevronsDownUp : ChevronsUpDown}
      onclick={() => review.setOpen(files, !anyOpen)}
    />
    {@render option('Ignore white space', Space, ignoreWhitespace)}
    {@render option('Wrap lines', WrapText, wrapLines)}
    {@render option('Side by side', Columns2, sideBySide)}
    {#if files.length && sidePane.fills}<span><ActionButton action={commit} /></span>{/if}
  </div>
</div>

<style>
  .bar {
    flex-wrap: wrap;
    gap: 0 var(--s1);
    justify-content: end;
    height: auto;
    min-height: var(--bar);
    padding-block: var(--s1);
    background: none;
  }
  .bar > div {
    display: flex;
    gap: 2px;
    align-items: center;
  }
  .scope {
    flex: 1 1 150px;
    min-width: 0;
  }
  .button.quiet {
    flex: 0 1 auto;
    min-width: 0;
    /* A turn's long title leaves room for the counts. */
    max-width: max(160px, 100% - 160px);
    color: var(--text);
  }
  div > span {
    margin-left: var(--s2);
    --control: 24px;
  }
  small {
    flex: 1 1 0;
  }
  small > :global(*) {
    margin-left: var(--s1);
  }
</style>
