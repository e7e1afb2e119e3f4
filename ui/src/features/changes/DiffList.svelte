<!-- @component Every file's diff in one scrolling list, with a cursor that selects lines. -->
<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { call } from '../../core/bridge';
  import { listOf } from '../../core/panes/focus';
  import MeasuredList, { type RowsInView } from '../../kit/MeasuredList.svelte';
  import { isImage } from '../diff/words';
  import { settings } from '../settings/settings.svelte';
  import { previewUndo } from '../undo/preview';
  import { filterChanges } from './actions';
  import { Cursor } from './cursor.svelte';
  import FileHeading from './FileHeading.svelte';
  import ImageSides from './ImageSides.svelte';
  import { changeFrom, rowAfter, sectionAt, type Section } from './layout';
  import LineRow from './LineRow.svelte';
  import type { Notes } from './notes.svelte';
  import { wrapLines } from './options';
  import type { Review } from './review.svelte';
  import SelectionBar from './SelectionBar.svelte';
  import SideScroll from './SideScroll.svelte';
  import { changesView } from './view.svelte';

  let { review, notes }: { review: Review; notes: Notes } = $props();

  /** Rows left above a change that is jumped to, clear of the pinned heading. */
  const LEAD = 5;
  /** The gap above a heading, in pixels. */
  const GAP = 6;

  const cursor = new Cursor(untrack(() => review));
  const rowHeight = $derived(settings.codeRow + 1);
  const count = $derived(review.sections.at(-1)?.end ?? 0);
  let list = $state<MeasuredList>();
  let sideways: SideScroll;
  let element = $state<HTMLElement>();
  let view = $state.raw<RowsInView>({ first: 0, last: 0, offset: 0 });
  const atTop = $derived(sectionAt(review.sections, view.first));
  const pinned = $derived.by(() => {
    const isPast = atTop && (view.first > atTop.start || view.offset > GAP);
    return isPast && view.first < atTop.end - 2 ? atTop : undefined;
  });
  const cursorInView = $derived(view.first <= cursor.row && cursor.row <= view.last);
  const current = $derived(cursorInView ? cursor.section : atTop);
  const currentPath = $derived(current?.file.path);
  const focus = () => element?.focus();

  $effect(() => void (review.current = currentPath));
  $effect(() => {
    changesView.diffs = { step, focus };
    return () => (changesView.diffs = undefined);
  });

  // What is being read stays where it is while the files above it fold, unfold or go.
  let laidOut: Section[] = [];
  $effect.pre(() => {
    const [before, now] = [laidOut, (laidOut = review.sections)];
    untrack(() => {
      const isSame = (it: Section, n: number) => it.end === now[n]?.end && it.key === now[n].key;
      if (!list || (before.length === now.length && before.every(isSame))) return;
      const isHeld = review.holdsTop && view.first === 0 && view.offset <= 0;
      const top = isHeld ? undefined : rowAfter(before, now, view.first);
      list.startOver(top?.row ?? 0, top?.isExact ? view.offset : 0);
      cursor.row = rowAfter(before, now, cursor.row)?.row ?? -1;
    });
  });

  $effect(() => {
    const section = review.sections.find(({ file }) => file.path === changesView.path);
    if (!section) return;
    changesView.path = undefined;
    untrack(() => {
      jump(section.start, 0);
      if (!section.isOpen && !review.viewed.has(section.file.path))
        review.setOpen([section.file], true);
    });
  });

  $effect(() => {
    for (const section of notes.all.size ? review.sections : []) {
      for (const { lines } of notes.all.get(section.file.path) ?? []) {
        if (!lines.removed) untrack(() => review.uncover(section, lines.startLine, lines.endLine));
      }
    }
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
    list?.scrollTo(row, -lead * rowHeight);
  }

  function step(by: 1 | -1) {
    const row = changeFrom(review.sections, cursor.row, by);
    if (row !== undefined) jump(row, LEAD);
  }

  function stepFile(by: 1 | -1) {
    const next = current && review.sections[review.sections.indexOf(current) + by];
    if (next) jump(next.start, 0);
  }

  function toggleViewed() {
    const file = current?.file;
    if (!file) return;
    const viewed = !review.viewed.has(file.path);
    if (viewed) stepFile(1);
    review.setViewed(file, viewed);
  }

  async function move(to: number, extend: boolean) {
    cursor.moveTo(Math.max(0, Math.min(count - 1, to)), extend);
    // The selection's bar may take some of the room.
    await tick();
    list?.reveal(cursor.row, cursor.onHeading ? 0 : 2 * rowHeight);
  }

  function comment() {
    if (!cursor.lines) return;
    notes.write(cursor.lines);
    if (!cursorInView) list?.scrollTo(cursor.row, -LEAD * rowHeight);
  }

  function onkeydown(event: KeyboardEvent) {
    const by = (rows: number) => () => move(cursor.row + rows, event.shiftKey);
    const [page, reversal] = [Math.max(1, view.last - view.first - 2), cursor.reversal];
    const keys: Record<string, (() => unknown) | undefined> = {
      ArrowDown: by(1),
      ArrowUp: by(-1),
      PageDown: by(page),
      PageUp: by(-page),
      Home: by(-count),
      End: by(count),
      ArrowRight: () => sideways.scrollBy(60),
      ArrowLeft: () => sideways.scrollBy(-60),
      Enter: () => cursor.activate(),
      Escape: cursor.lines && (() => cursor.clear()),
      n: () => step(1),
      p: () => step(-1),
      j: () => stepFile(1),
      k: () => stepFile(-1),
      v: toggleViewed,
      f: () => filterChanges.run({}),
      c: comment,
      t: () => cursor.goToTurn(),
      u: () => reversal && previewUndo(review.session, reversal.target, reversal.verb),
    };
    const target = event.target as Element;
    // A field has every key, and a button or a link has Enter.
    const isOurs = target === element || (!target.matches('textarea') && event.key !== 'Enter');
    const run = keys[event.key];
    if (!run || !isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    focus();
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

  /** A row's button may go with its row, so the list takes the focus in its place. */
  function onmousedown(event: MouseEvent) {
    if (!(event.target as Element).closest('button[tabindex="-1"]')) return;
    event.preventDefault();
    focus();
  }

  function done() {
    cursor.clear();
    focus();
  }
</script>

<SideScroll bind:this={sideways} wraps={wrapLines.value}>
  <MeasuredList
    bind:this={list}
    class={['diffs', { split: review.isSplit }]}
    role="group"
    aria-label="Diffs"
    tabindex={0}
    {count}
    {rowHeight}
    onrange={(from, to) => untrack(() => review.show(from, to))}
    onview={(now) => (view = now)}
    ondblclick={(event) => (event.target as Element).closest('.line-number') && cursor.activate()}
    {onkeydown}
    {onclick}
    {onmousedown}
    {@attach (node: HTMLElement) => void (element = node)}
    {@attach listOf('changes')}
  >
    {#snippet row(index)}
      {const section = $derived(sectionAt(review.sections, index))}
      {#if section?.start === index}
        <div class={{ cursor: cursor.row === index }} style:padding-top="{GAP}px">
          <FileHeading {review} {section} />
          {#if review.list && section.isOpen && isImage(section.file)}
            {#key section.file.path}<ImageSides
                list={review.list.id}
                path={section.file.path}
              />{/key}
          {/if}
        </div>
      {:else if section}
        <LineRow {review} {notes} {cursor} {section} {index} ondone={done} />
      {/if}
    {/snippet}
  </MeasuredList>
  {#if pinned}<div class="pinned"><FileHeading {review} section={pinned} /></div>{/if}
</SideScroll>
{#if cursor.lines && notes.writing?.path !== cursor.lines.path}
  <SelectionBar {notes} {cursor} lines={cursor.lines} ondone={done} />
{/if}

<style>
  /* Where the text of a line begins. */
  :global(.diffs) {
    --indent: calc(8 * (var(--text-code) - 1px) + 1.5 * var(--text-code));
  }
  :global(.diffs.split) {
    --indent: calc(4 * (var(--text-code) - 1px) + 1.5 * var(--text-code));
  }
  .cursor > :global(header) {
    box-shadow: inset 3px 0 var(--accent);
  }
  .pinned {
    position: absolute;
    inset: -1px 10px auto 0;
  }
</style>
