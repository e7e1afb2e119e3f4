<!-- @component The uncommitted files. The arrows move through them, and Space chooses one. -->
<script lang="ts">
  import { tick } from 'svelte';
  import PathLabel from '../../kit/PathLabel.svelte';
  import VirtualList from '../../kit/VirtualList.svelte';
  import KindMark from '../diff/KindMark.svelte';
  import Check from './Check.svelte';
  import { offers, type Preset, type Selection } from './selection.svelte';
  import { noteOn } from './words';

  interface Props {
    selection: Selection;
    /** The file whose diff shows. */
    current: number;
    onshow: (index: number) => void;
  }

  let { selection, current, onshow }: Props = $props();

  const ROW = 26;
  const NAMES: Record<Preset, string> = {
    own: 'This session',
    landed: 'Landed',
    staged: 'Staged',
    all: 'All',
    none: 'None',
  };
  const files = $derived(selection.files);
  const presets = $derived<Preset[]>([
    ...(['own', 'landed', 'staged'] as const).filter((preset) => offers(files, preset)),
    'all',
    'none',
  ]);
  let list: VirtualList;

  async function onkeydown(event: KeyboardEvent) {
    const { key, currentTarget } = event;
    const to = { ArrowDown: current + 1, ArrowUp: current - 1, Home: 0, End: files.length - 1 }[
      key
    ];
    if (to === undefined || !files[to]) return;
    event.preventDefault();
    onshow(to);
    list.reveal(to);
    await tick();
    (currentTarget as Element).querySelector<HTMLElement>('[aria-current] input')?.focus();
  }
</script>

<div class="presets" role="group" aria-label="Select">
  {#each presets as preset (preset)}
    <button
      class="button quiet"
      aria-pressed={preset === 'none'
        ? !selection.choices.length
        : selection.preset === preset && !selection.isEdited}
      onclick={() => selection.reset(preset)}
    >
      {NAMES[preset]}
    </button>
  {/each}
</div>
<VirtualList
  bind:this={list}
  role="list"
  aria-label="Uncommitted files"
  style="flex: 1; min-height: {2 * ROW}px; padding-inline: var(--s2)"
  count={files.length}
  rowHeight={ROW}
  {onkeydown}
>
  {#snippet row(index)}
    {const entry = $derived(files[index])}
    {#if entry}
      {const coverage = $derived(selection.coverage(entry))}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_noninteractive_element_interactions -->
      <div
        class="row"
        role="listitem"
        aria-current={index === current || undefined}
        onclick={(event) => (onshow(index), event.currentTarget.querySelector('input')?.focus())}
      >
        <Check
          aria-label={entry.file.path}
          aria-disabled={entry.isRequired || undefined}
          tabindex={index === current ? 0 : -1}
          {coverage}
          onchoose={() => selection.setFile(entry, coverage !== 'all')}
        />
        <PathLabel path={entry.file.path} />
        <small class={entry.conflict === 'marked' ? 'failure' : 'muted'}>{noteOn(entry)}</small>
        <KindMark kind={entry.file.kind} />
      </div>
    {/if}
  {/snippet}
</VirtualList>

<style>
  .presets {
    display: flex;
    flex: none;
    gap: 2px;
    align-items: center;
    height: var(--bar);
    padding-inline: var(--s2);
    --control: 24px;
    --text-ui: var(--text-small);
  }
  .row {
    display: flex;
    gap: var(--s2);
    align-items: center;
    padding-inline: var(--s2) var(--s1);
    border-radius: var(--radius-small);
  }
  .row:hover {
    background: var(--hover);
  }
  .row[aria-current] {
    background: var(--selected);
  }
  small {
    white-space: nowrap;
  }
</style>
