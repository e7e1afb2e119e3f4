<!-- @component A line across the transcript, where the conversation changed hands or threads. -->
<script lang="ts">
  import type { Notice } from '../../../contract';
  import { sessions, titleOf } from '../../../core/sessions/sessions.svelte';
  import { showSession } from '../../../core/sessions/show';
  import { counted } from '../../../kit/words';

  let { notice }: { notice: Notice } = $props();
</script>

<p>
  {#if notice.type === 'forked'}
    {const origin = $derived(sessions.byId.get(notice.from))}
    {#if origin}
      Forked from
      <button class="truncate" title="Open the original" onclick={() => showSession(origin.id)}>
        {titleOf(origin)}
      </button>
    {:else}
      Forked from a session that was deleted
    {/if}
  {:else if notice.type === 'applied'}
    Applied {counted(notice.files, 'file')} to the workspace
  {:else if notice.type === 'transferred'}
    {const { transfer, files, conflicts, branch, commits } = $derived(notice.summary)}
    {#if notice.undone}
      {transfer === 'update' ? 'Undid the update from' : 'Undid the landing in'} the workspace
    {:else if transfer === 'update'}
      Updated from the workspace: {files + conflicts
        ? counted(files + conflicts, 'file')
        : counted(commits, 'commit')}{conflicts ? `, ${conflicts} in conflict` : ''}
    {:else}
      Landed {counted(commits, 'commit')} on {branch ?? 'the workspace’s branch'}
    {/if}
  {:else if notice.type === 'worktreeRemoved'}
    Nothing changed, so the worktree is gone. A reply works in the workspace’s folder
  {:else if notice.type === 'newThread'}
    New thread: the agent knows nothing of what is above
  {:else}
    Continued outside Lectern
  {/if}
</p>

<style>
  p {
    display: flex;
    gap: var(--s1);
    align-items: center;
    padding-block: var(--s2);
    color: var(--muted);
    font-size: var(--text-small);
  }
  p::before,
  p::after {
    content: '';
    flex: 1;
    border-top: 1px solid var(--border);
  }
  p::before {
    margin-right: var(--s2);
  }
  p::after {
    margin-left: var(--s2);
  }
  button {
    max-width: 50%;
    color: var(--accent);
  }
  button:hover {
    text-decoration: underline;
  }
</style>
