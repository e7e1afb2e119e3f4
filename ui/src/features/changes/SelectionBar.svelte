<!-- @component What can be done with the selected lines: comment, open, or undo their hunk. -->
<script lang="ts">
  import type { CommentedLines } from '../../contract';
  import UndoButton from '../undo/UndoButton.svelte';
  import CommentField from './CommentField.svelte';
  import { describeLines } from './comments.svelte';
  import type { Cursor } from './cursor.svelte';
  import { unsaved, type Notes } from './notes.svelte';

  type Props = { notes: Notes; cursor: Cursor; lines: CommentedLines; ondone: () => void };

  let { notes, cursor, lines, ondone }: Props = $props();

  async function add() {
    if (await notes.add(lines)) ondone();
  }
</script>

<section aria-label="Selected lines">
  <div>
    <code class="truncate muted">{describeLines(lines)}</code>
    <button class="button quiet" onclick={() => cursor.activate()}>Open in editor</button>
    {#if cursor.reversal}
      {const { target, verb } = $derived(cursor.reversal)}
      <UndoButton session={notes.session} {target} {verb} name="{verb} hunk" quiet />
    {/if}
  </div>
  <div>
    <CommentField
      bind:text={unsaved.text}
      placeholder="Comment on {lines.endLine > lines.startLine ? 'these lines' : 'this line'}"
      rows={1}
      onsave={add}
      oncancel={ondone}
    />
    <button class="button" disabled={!unsaved.text.trim()} onclick={add}>Add comment</button>
  </div>
</section>

<style>
  section {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s1) var(--s3);
    padding: 6px var(--s2) 6px var(--s3);
    border-top: 1px solid var(--border);
    background: var(--panel);
  }
  div {
    display: flex;
    flex: 1 1 380px;
    gap: var(--s1);
    align-items: center;
    min-width: 0;
  }
  div > :global(:first-child) {
    flex: 1;
  }
</style>
