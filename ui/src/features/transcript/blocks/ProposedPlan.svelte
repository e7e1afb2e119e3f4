<script lang="ts">
  import { ListChecks } from 'lucide';
  import { attempt } from '../../../core/attempt';
  import { sessions } from '../../../core/sessions/sessions.svelte';
  import type { Entry } from '../../../core/transcript/rows.svelte';
  import { getTranscript } from '../../../core/transcript/transcript.svelte';
  import { openDialog } from '../../../kit/dialogs';
  import Heading from '../../../kit/Heading.svelte';
  import BranchButtons from '../../branching/BranchButtons.svelte';
  import { withComments } from '../../changes/comments.svelte';
  import CopyBlock from './CopyBlock.svelte';
  import Markdown from './Markdown.svelte';
  import SendButton from './SendButton.svelte';

  let { entry }: { entry: Entry } = $props();

  const transcript = getTranscript();
  const isWhole = $derived(entry.block.state === 'done');
  const isLatest = $derived(
    !transcript.rows.span?.hasNewer &&
      !transcript.listed.some(({ id, block }) => id > entry.id && block.content.kind === 'user'),
  );

  async function implementInWorktree() {
    const { at } = entry;
    const workspace = sessions.byId.get(at.session)?.workspace;
    if (workspace === undefined) return;
    const oncreated = (session: number) => attempt('implement_plan', { at, session });
    openDialog((await import('../../worktrees/NewDialog.svelte')).default, {
      workspace,
      oncreated,
    });
  }

  function implement(at: Entry['at']) {
    return withComments(at.session, attempt('implement_plan', { at, session: at.session }));
  }
</script>

<div class="card">
  <Heading icon={ListChecks} state={entry.block.state}>
    Proposed plan
    {#snippet facts()}
      <span class="tools">
        <CopyBlock at={entry.at} />
        {#if isWhole}<BranchButtons at={entry.at} on="answer" />{/if}
      </span>
    {/snippet}
  </Heading>
  <div class="document well"><Markdown markup={entry.markup} /></div>
  {#if isWhole && entry.at.parent === null}
    <div class="buttons">
      <SendButton class={['button', { primary: isLatest }]} send={() => implement(entry.at)}>
        Implement
      </SendButton>
      <button class="button" onclick={implementInWorktree}>Implement in a new worktree…</button>
    </div>
  {/if}
</div>

<style>
  .card {
    margin-block: var(--s2) var(--s1);
  }
  .tools {
    display: flex;
    margin-right: -4px;
  }
  .document {
    padding: var(--s3) var(--s4);
  }
  .buttons {
    padding: var(--s2) var(--s4);
    border-top: 1px solid var(--border);
  }
</style>
