<!-- @component Every file's diff in one scrolling list, with a cursor that selects lines. -->
<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { call } from '../../core/bridge';
  import { listOf } from '../../core/panes/focus';
  import VirtualList from '../../kit/VirtualList.svelte';
  import { settings } from '../settings/settings.svelte';
  import { previewUndo } from '../undo/preview';
  import { comments } from './comments.svelte';
  import { Cursor } from './cursor.svelte';
  import DiffRowView from './DiffRowView.svelte';
  import FileHeading from './FileHeading.svelte';
  import { changeFrom, HEADING_ROWS, linesOf, sectionAt, type Section } from './layout';
  import type { Review } from './review.svelte';
  import SelectionBar from './SelectionBar.svelte';
  import SideScroll from './SideScroll.svelte';
  import { changesView } from './view.svelte';

  let { review }: { review: Review } = $props();

  /** Rows left above a change that is jumped to, clear of the pinned heading. */
  const LEAD = 5;

  const cursor = new Cursor(untrack(() => review));
  const rowHeight = $derived(settings.codeRow + 1);
  const count = $derived(review.sections.at(-1)?.end ?? 0);
  let list: VirtualList;
  let bar = $state<SelectionBar>();
  let sideways: SideScroll;
  let element = $state<HTMLElement>();
  let top = $state(0);
  const pinned = $derived(sectionAt(review.sections, top / rowHeight));
  const pageRows = () => Math.floor((element?.clientHeight ?? 0) / rowHeight) - LEAD;

  $effect(() => {
    changesView.step = step;
    return () => (changesView.step = undefined);
  });

  $effect(() => {
    const section = review.sections.find(({ file }) => file.path === changesView.path);
    if (!section) return;
    changesView.path = undefined;
    untrack(() => review.setOpen([section.file], true))
      .then(tick)
      .then(() => jump(section.start, 0));
  });

  const selection = $derived(JSON.stringify(cursor.lines));
  $effect(() => {
    void selection;
    const { removed, path, startLine, endLine } = untrack(() => cursor.lines) ?? { removed: true };
    if (removed) return;
    const args = { session: review.session, path, start_line: startLine, end_line: endLine };
    // The file may be gone by now, and then there is nothing to mention.
    call('set_selection', args).catch(() => {});
  });

  function jump(row: number, lead: number) {
    cursor.moveTo(row, false);
    if (element) element.scrollTop = (row - lead) * rowHeight;
  }

  function step(by: 1 | -1) {
    const row = changeFrom(review.sections, cursor.row, by);
    if (row !== undefined) jump(row, LEAD);
  }

  function move(to: number, extend: boolean) {
    cursor.moveTo(Math.max(0, Math.min(count - 1, to)), extend);
    list.reveal(cursor.row + 1);
    list.reveal(Math.max(0, cursor.row - HEADING_ROWS));
  }

  function onkeydown(event: KeyboardEvent) {
    const by = (rows: number) => () => move(cursor.row + rows, event.shiftKey);
    const keys: Record<string, (() => unknown) | undefined> = {
      ArrowDown: by(1),
      ArrowUp: by(-1),
      PageDown: by(pageRows()),
      PageUp: by(-pageRows()),
      Home: by(-count),
      End: by(count),
      ArrowRight: () => sideways.scrollBy(60),
      ArrowLeft: () => sideways.scrollBy(-60),
      Enter: () => cursor.activate(),
      Escape: cursor.lines && (() => cursor.clear()),
      n: () => step(1),
      p: () => step(-1),
      c: () => bar?.focus(),
      u: () => cursor.undoTarget && previewUndo(review.session, cursor.undoTarget),
    };
    const isPlain = event.target === element && !(event.ctrlKey || event.metaKey || event.altKey);
    const run = keys[event.key];
    if (!run || !isPlain) return;
    event.preventDefault();
    run();
  }

  /** A click selects a line. Shift, or a drag over the text, selects a range. */
  function onclick(event: MouseEvent) {
    const rowOf = (node?: Node | null) =>
      (node instanceof Element ? node : node?.parentElement)?.closest<HTMLElement>('[data-row]');
    const dragged = getSelection()?.type === 'Range' && !event.shiftKey ? getSelection() : null;
    const first = rowOf(dragged?.anchorNode);
    const last = rowOf(dragged?.focusNode ?? (event.target as Node));
    if (!last || (event.target as Element).closest('button')) return;
    if (first) cursor.moveTo(Number(first.dataset.row), false);
    cursor.moveTo(Number(last.dataset.row), event.shiftKey || !!first);
  }

  function hasComment(section: Section, index: number) {
    const all = comments.get(review.session);
    const row = all?.length ? review.rowAt(section, index) : undefined;
    const here = row && linesOf(section.file.path, [row]);
    return all?.some(
      ({ lines }) =>
        lines.path === here?.path &&
        lines.removed === here.removed &&
        lines.startLine <= here.startLine &&
        here.startLine <= lines.endLine,
    );
  }
</script>

<SideScroll bind:this={sideways}>
  <VirtualList
    bind:this={list}
    class="diffs"
    role="group"
    aria-label="Diffs"
    tabindex={0}
    {count}
    {rowHeight}
    onrange={(from, to) => untrack(() => review.show(from, to))}
    onscrollcapture={() => (top = element?.scrollTop ?? 0)}
    ondblclick={(event) => (event.target as Element).closest('.line-number') && cursor.activate()}
    {onkeydown}
    {onclick}
    {@attach (node: HTMLElement) => void (element = node)}
    {@attach listOf('changes')}
  >
    {#snippet row(index)}
      {const section = $derived(sectionAt(review.sections, index))}
      {#if section?.start === index}
        <div class={['heading', { cursor: cursor.section === section && cursor.onHeading }]}>
          <FileHeading {review} {section} />
        </div>
      {:else if section && index >= section.start + HEADING_ROWS}
        {const row = $derived(review.rowAt(section, index))}
        <div
          class={['row code', { selected: cursor.has(index), noted: hasComment(section, index) }]}
          data-row={index}
        >
          {#if row}
            <DiffRowView {row} onexpand={(from, to) => review.expand(section.file, from, to)} />
          {/if}
        </div>
      {:else}
        <div></div>
      {/if}
    {/snippet}
  </VirtualList>
  {#if pinned?.shape && top > pinned.start * rowHeight + 6 && top < (pinned.end - HEADING_ROWS) * rowHeight}
    <div class="pinned"><FileHeading {review} section={pinned} /></div>
  {/if}
</SideScroll>
{#if cursor.lines}
  <SelectionBar
    bind:this={bar}
    session={review.session}
    {cursor}
    lines={cursor.lines}
    ondone={() => (cursor.clear(), element?.focus())}
  />
{/if}

<style>
  .row {
    display: flex;
    line-height: var(--row);
    white-space: pre;
  }
  .heading {
    padding-top: 6px;
  }
  .selected {
    background: color-mix(in srgb, var(--accent) 14%, transparent);
  }
  .noted {
    box-shadow: inset 3px 0 var(--accent);
  }
  .cursor > :global(*) {
    box-shadow: inset 3px 0 var(--accent);
  }
  .pinned {
    position: absolute;
    inset: -1px 10px auto 0;
  }
</style>
