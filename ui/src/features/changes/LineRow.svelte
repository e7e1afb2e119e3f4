<!-- @component A row of a file's diff, with its hunk's caption above it and its notes below. -->
<script lang="ts">
  import { Redo2, Undo2 } from 'lucide';
  import type { DiffLine } from '../../contract';
  import Icon from '../../kit/Icon.svelte';
  import UndoButton from '../undo/UndoButton.svelte';
  import type { Cursor } from './cursor.svelte';
  import DiffRowView from './DiffRowView.svelte';
  import HunkCaption from './HunkCaption.svelte';
  import { isAmong, linesIn, linesOf, numberIn, rowWithin, type Section } from './layout';
  import type { Note, Notes } from './notes.svelte';
  import NoteView from './NoteView.svelte';
  import type { Review } from './review.svelte';

  interface Props {
    review: Review;
    notes: Notes;
    cursor: Cursor;
    section: Section;
    index: number;
    ondone: () => void;
  }

  let { review, notes, cursor, section, index, ondone }: Props = $props();

  const file = $derived(section.file);
  const row = $derived(review.pages.rowAt(section, index));
  const hunkIndex = $derived(row && row.type !== 'gap' ? (row.hunk ?? -1) : -1);
  const hunk = $derived(section.shape?.hunks[hunkIndex]);
  const startsHunk = $derived(section.shape?.hunkRows[hunkIndex] === rowWithin(section, index));
  const isUndone = $derived(!!hunk && review.isUndone(file, hunk));
  const reversal = $derived(startsHunk && review.reversal(file, hunk));

  const fileNotes = $derived(notes.all.get(file.path) ?? []);
  /** A field that is being typed in stays where it is, even if the agent changes its line. */
  function covered({ lines, comment }: Note) {
    const place = comment ? lines : { ...lines, quote: [] };
    return row ? linesIn(row).filter((line) => isAmong(place, line)) : [];
  }
  const endsHere = (note: Note) =>
    covered(note).some((line) => numberIn(note.lines, line) === note.lines.endLine);

  function comment(line: DiffLine) {
    const range = cursor.has(index) && cursor.lines;
    const lines = range && range.endLine > range.startLine ? range : linesOf(file.path, [line]);
    if (lines) notes.write(lines);
  }
</script>

<div>
  {#if startsHunk && (review.origins || (isUndone && !review.isUndone(file)))}
    <div class="caption">
      {#if review.origins}
        <HunkCaption {review} origins={review.origins.of(section, hunkIndex)} />
      {:else}
        <b>Undone</b>
      {/if}
    </div>
  {/if}
  <div
    class={[
      'row code',
      {
        selected: cursor.has(index),
        noted: fileNotes.some((note) => covered(note).length),
      },
    ]}
    data-row={index}
    data-undone={isUndone ? '' : undefined}
  >
    {#if row}
      <DiffRowView
        {row}
        onexpand={(from, to) => review.expand(file, from, to)}
        oncomment={comment}
      />
    {/if}
    {#if reversal && hunk}
      {const { target, verb } = $derived(reversal)}
      {const name = $derived(`${verb} the hunk at line ${hunk.newStart + 1}`)}
      <UndoButton session={review.session} {target} {verb} {name} compact tabindex={-1}>
        <Icon icon={isUndone ? Redo2 : Undo2} size={12} />
      </UndoButton>
    {/if}
  </div>
  {#each fileNotes.filter(endsHere) as note (note.key)}
    <NoteView {note} {notes} {ondone} />
  {/each}
</div>

<style>
  .row {
    position: relative;
    display: flex;
    min-height: var(--row);
    line-height: var(--row);
  }
  .row > :global(.icon-button) {
    position: absolute;
    top: 0;
    right: 0;
    height: var(--row);
  }
  .selected {
    background: color-mix(in srgb, var(--accent) 14%, transparent);
  }
  .noted {
    box-shadow: inset 3px 0 var(--accent);
  }
  .caption {
    display: flex;
    align-items: end;
    height: calc(var(--row) + 2px);
    padding: 0 var(--s2) 2px var(--indent);
    color: var(--muted);
    font-size: 11px;
  }
  b {
    color: var(--yellow);
    font-weight: 600;
  }
  /* The old lines are back, and the new ones are not in the file. */
  [data-undone] :global(:is(.added, .removed)) {
    background: color-mix(in srgb, var(--muted) 7%, transparent);
    --change: var(--muted);
  }
  [data-undone] :global(:is(.added, .removed) *) {
    color: var(--muted);
  }
  [data-undone] :global(mark) {
    background: none;
  }
  [data-undone] :global(.added > :last-child) {
    text-decoration: line-through;
  }
</style>
