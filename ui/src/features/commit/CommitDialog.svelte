<!-- @component The commit view. It first undoes the commit of the report in `undoes`, or any last one. -->
<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { cancel } from '../../core/toasts.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import EmptyState from '../../kit/EmptyState.svelte';
  import { describe, isComposing, matches } from '../../kit/shortcut';
  import Spinner from '../../kit/Spinner.svelte';
  import { counted } from '../../kit/words';
  import LineCounts from '../diff/LineCounts.svelte';
  import WorkOutput from '../links/WorkOutput.svelte';
  import { draftOf } from './draft.svelte';
  import FileList from './FileList.svelte';
  import FileView from './FileView.svelte';
  import Heading from './Heading.svelte';
  import Message from './Message.svelte';
  import Notices from './Notices.svelte';
  import { reports, type Report } from './reports';

  const props: { session: number; undoes?: Report | true } = $props();
  const { session, undoes } = untrack(() => ({ ...props }));

  const draft = draftOf(session);
  const { selection } = draft;
  const isCommitting = $derived(draft.work?.cancels === draft.committing);
  let isOnShow = true;
  let chosenPath = $state<string>();
  /** Until the user chooses a file, it is the first that was selected when the view was read. */
  const current = $derived.by(() => {
    const chosen = selection.files.findIndex(({ file }) => file.path === chosenPath);
    const isSelected = () => selection.files.findIndex((it) => selection.coverage(it) !== 'none');
    return chosen < 0 ? Math.max(0, untrack(isSelected)) : chosen;
  });
  const file = $derived(selection.files[current]);

  async function begin() {
    if (draft.work) return;
    if (!draft.isTurnedDown) draft.failure = undefined;
    const made = undoes !== true && undoes?.type === 'made' ? undoes : undefined;
    await draft.read(made?.place);
    if (undoes && isOnShow) await draft.undo(made?.commit);
  }
  untrack(begin);

  onDestroy(() => {
    isOnShow = false;
    if (reports.get(session)?.type === 'failed' && !draft.isTurnedDown) reports.delete(session);
    draft.release();
  });

  async function closeAfter(step: Promise<boolean>) {
    const isDone = await step;
    if (!isOnShow) draft.release();
    else if (isDone) closeDialog();
  }

  function onkeydown(event: KeyboardEvent) {
    if (!matches('Mod+Enter', event) || isComposing(event)) return;
    event.preventDefault();
    closeAfter(draft.commit());
  }
</script>

<svelte:document {onkeydown} />

<Dialog title="Commit" width={1080} bare>
  <Heading {draft} />
  {#if draft.view}<Notices {draft} view={draft.view} />{/if}
  <div class="columns">
    <div class="side">
      {#if file}
        <FileList
          {selection}
          {current}
          onshow={(at) => (chosenPath = selection.files[at]?.file.path)}
        />
      {/if}
      <Message {draft} />
    </div>
    <div class="file">
      {#if draft.unreadable}
        <EmptyState title="Nothing can be committed">
          <span class="selectable" role="alert">{draft.unreadable}</span>
          <button class="button" onclick={() => draft.read()}>Try again</button>
        </EmptyState>
      {:else if !draft.view}
        <EmptyState title="Comparing…"><Spinner /></EmptyState>
      {:else if file}
        <FileView {draft} view={draft.view} {file} index={current} />
      {:else}
        <EmptyState title="No changes">Everything here is committed.</EmptyState>
      {/if}
    </div>
  </div>
  {#if isCommitting || draft.isTurnedDown}
    <div class="output"><WorkOutput work={draft.committing} {session} /></div>
  {/if}
  {#snippet footer()}
    {#if draft.failure}
      <p class="failure selectable" role="alert">{draft.failure}</p>
    {:else}
      <p class="muted" role="status">
        {#if draft.work}
          <Spinner />{draft.work.doing}
        {:else if selection.totals.files}
          {selection.totals.files.toLocaleString('en')} of {counted(selection.files.length, 'file')}
          <LineCounts added={selection.totals.added} removed={selection.totals.removed} />
        {:else if file && selection.preset === 'none'}
          Select the files, hunks or lines to commit.
        {:else if file}
          Nothing is selected.
        {/if}
      </p>
    {/if}
    {#if draft.isTurnedDown}
      <button class="button" onclick={() => closeAfter(draft.askToFix())}>Ask Codex to fix</button>
    {/if}
    <button class="button" onclick={() => (draft.work ? cancel({ ...draft.work }) : closeDialog())}>
      Cancel
    </button>
    <button
      class="button primary"
      title={draft.lack ?? `Commit (${describe('Mod+Enter')})`}
      disabled={!draft.view || draft.isReading || !!draft.work || !!draft.lack}
      onclick={() => closeAfter(draft.commit())}
    >
      Commit
    </button>
  {/snippet}
</Dialog>

<style>
  .columns {
    display: grid;
    grid-template: minmax(0, 1fr) / clamp(260px, 34%, 380px) minmax(0, 1fr);
    height: 680px;
    min-height: 0;
  }
  .side,
  .file {
    display: flex;
    flex-direction: column;
    overflow: hidden;
  }
  .file {
    border-left: 1px solid var(--border);
    background: var(--page);
  }
  .output:has(:global(*)) {
    padding: var(--s2);
    border-top: 1px solid var(--border);
  }
  p {
    display: flex;
    flex: 1;
    gap: var(--s2);
    align-items: center;
  }
</style>
