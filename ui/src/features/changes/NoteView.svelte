<!-- @component A comment or a finding, under its lines. -->
<script lang="ts">
  import { MessageSquare, Pencil, Trash2 } from 'lucide';
  import { attempt } from '../../core/attempt';
  import { toast } from '../../core/toasts.svelte';
  import Icon from '../../kit/Icon.svelte';
  import IconButton from '../../kit/IconButton.svelte';
  import Priority from '../../kit/Priority.svelte';
  import CommentField from './CommentField.svelte';
  import { removeComment, withComments } from './comments.svelte';
  import { unsaved, type Note, type Notes } from './notes.svelte';

  /** `ondone` gives the focus back to the diff. */
  let { note, notes, ondone }: { note: Note; notes: Notes; ondone: () => void } = $props();

  const { lines, comment, finding } = $derived(note);
  const editing = $derived(notes.editing?.id === comment?.id ? notes.editing : undefined);
  const place = $derived.by(() => {
    const { startLine, endLine, removed } = lines;
    const numbers = endLine > startLine ? `lines ${startLine}–${endLine}` : `line ${startLine}`;
    return removed ? `removed ${numbers}` : numbers;
  });

  async function save() {
    if (await (editing ? notes.saveEdit() : notes.add(lines))) ondone();
  }

  function cancel() {
    notes[editing ? 'editing' : 'writing'] = undefined;
    ondone();
  }

  /** Esc is too easily pressed, so only the button throws the words away. */
  function discard() {
    if (!editing) unsaved.text = '';
    cancel();
  }

  function takeFocus(field: HTMLElement) {
    // Once the list has made room for it.
    if (notes.wantsFocus) {
      field.focus({ preventScroll: true });
      requestAnimationFrame(() => field.closest('.note')?.scrollIntoView({ block: 'nearest' }));
    }
    notes.wantsFocus = false;
  }

  async function fix(id: number) {
    const at = { session: notes.session, parent: null, id };
    const isSent = await withComments(at.session, attempt('fix_finding', { at }));
    if (isSent) toast('Codex has been asked to fix this.');
  }
</script>

<div class="note" role="group" aria-label="{finding ? 'Finding' : 'Comment'} on {place}">
  {#if finding}
    <div class="line">
      <Priority level={finding.finding.priority} />
      <strong class="selectable">{finding.finding.title}</strong>
      <button class="button" onclick={() => fix(finding.block)}>Fix this</button>
    </div>
    <p class="verbatim selectable">
      {#each finding.body.trim().split(/`([^`\n]+)`/) as part, index (index)}
        {#if index % 2}<code>{part}</code>{:else}{part}{/if}
      {/each}
    </p>
  {:else if comment && !editing}
    <div class="line">
      <span class="mark" title="On {place}"><Icon icon={MessageSquare} size={13} /></span>
      <p class="verbatim selectable">{comment.text}</p>
      <IconButton name="Edit comment" icon={Pencil} size={13} onclick={() => notes.edit(comment)} />
      <IconButton
        name="Remove comment"
        icon={Trash2}
        size={13}
        onclick={() => (removeComment(notes.session, comment.id), ondone())}
      />
    </div>
  {:else}
    {const words = $derived(editing ?? unsaved)}
    <CommentField
      bind:text={words.text}
      placeholder="Comment on {place}"
      rows={3}
      onsave={save}
      oncancel={cancel}
      {@attach takeFocus}
    />
    <div class="line">
      <small class="muted truncate">Goes with your next message</small>
      <button class="button quiet" onclick={discard}>Cancel</button>
      <button class="button primary" disabled={!words.text.trim()} onclick={save}>
        {editing ? 'Save comment' : 'Add comment'}
      </button>
    </div>
  {/if}
</div>

<style>
  .note {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    max-width: 720px;
    margin: 6px var(--s3) 6px min(var(--indent), 12%);
    padding: 6px 6px 6px 10px;
    border: 1px solid var(--border-strong);
    border-radius: 6px;
    background: var(--raised);
    scroll-margin-block: 48px var(--s2);
    --control: 24px;
  }
  .note:has(:global(textarea)) {
    padding: 6px;
  }
  .line {
    display: flex;
    gap: 6px;
    align-items: start;
  }
  .line > :is(p, strong, small) {
    flex: 1;
    min-width: 0;
    padding-top: 2px;
  }
  .line > :global(b),
  .mark {
    margin-top: 3px;
  }
  .mark {
    padding: 2px 2px 0 0;
    color: var(--accent);
  }
  .button {
    font-size: var(--text-small);
  }
</style>
