<!-- @component What can be done with the selected lines: comment, open, or undo their hunk. -->
<script lang="ts" module>
  /** Outlives the bar, so that moving the selection loses no words. */
  let text = $state('');
</script>

<script lang="ts">
  import type { CommentedLines } from '../../contract';
  import { call } from '../../core/bridge';
  import { isComposing } from '../../kit/shortcut';
  import UndoButton from '../undo/UndoButton.svelte';
  import { describeLines, receive } from './comments.svelte';
  import type { Cursor } from './cursor.svelte';

  type Props = { session: number; cursor: Cursor; lines: CommentedLines; ondone: () => void };

  let { session, cursor, lines, ondone }: Props = $props();
  let field: HTMLElement;

  export function focus(): void {
    field.focus();
  }

  async function add() {
    const written = text;
    if (!written.trim()) return;
    text = '';
    const added = call('add_line_comment', { session, lines, text: written });
    if (await receive(session, added)) ondone();
    else text = written;
  }

  function onkeydown(event: KeyboardEvent) {
    const run = { Enter: add, Escape: ondone }[event.key];
    if (!run || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    run();
  }
</script>

<section aria-label="Selected lines">
  <code class="truncate muted">{describeLines(lines)}</code>
  <textarea
    class="input"
    aria-label="Comment"
    placeholder="Comment on {lines.endLine > lines.startLine ? 'these lines' : 'this line'}"
    bind:this={field}
    bind:value={text}
    {onkeydown}></textarea>
  <div class="buttons">
    <button class="button" onclick={() => cursor.activate()}>Open in editor</button>
    {#if cursor.undoTarget}<UndoButton {session} target={cursor.undoTarget} name="Undo hunk" />{/if}
    <button class="button primary" disabled={!text.trim()} onclick={add}>Add comment</button>
  </div>
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    padding: var(--s2) var(--s3) var(--s3);
    border-top: 1px solid var(--border);
    background: var(--panel);
  }
  textarea {
    height: 52px;
    padding-block: 5px;
    resize: none;
  }
  .primary {
    margin-left: auto;
  }
</style>
