<!-- @component Offers to remove a worktree, and names all the work that only it has. -->
<script lang="ts">
  import type { Leftovers, Worktree } from '../../contract';
  import { call } from '../../core/bridge';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import { Work } from '../../core/progress/work.svelte';
  import { reportFailure } from '../../core/toasts.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import Names from './Names.svelte';
  import { lossesOf } from './words';

  type Props = {
    workspace: number;
    worktree: Worktree;
    leftovers: Leftovers;
    then: (isRemoved: boolean) => unknown;
  };

  let { workspace, worktree, leftovers = $bindable(), then }: Props = $props();

  const loses = $derived(lossesOf(leftovers).length > 0);
  const { uncommitted, unlanded } = $derived(leftovers);
  const work = new Work();
  const busy = $derived(!!work.doing);

  function goOn() {
    const next = then;
    closeDialog();
    next(false);
  }

  async function remove() {
    const [{ folder }, named, next] = [worktree, $state.snapshot(leftovers), then];
    const removed = call('discard_worktree', { workspace, folder, named });
    if (await work.run('Removing…', removed, closeDialog)) return next(true);
    const now = await call('inspect_worktree', { workspace, folder }).catch(reportFailure);
    leftovers = now?.leftovers ?? leftovers;
  }
</script>

<Dialog title="Remove the worktree?" width={540}>
  <p>
    {#if loses}
      Removing the worktree of <code>{worktree.branch}</code> loses {lossesOf(leftovers).join(
        ', ',
      )}. What has landed in the workspace stays there.
    {:else}
      Removing the worktree of <code>{worktree.branch}</code> loses nothing.
    {/if}
    <span class="muted">
      {leftovers.unmerged.length ? 'The branch is kept.' : 'The branch goes too.'}
    </span>
  </p>
  {#if unlanded.length < uncommitted.length}<Names title="Not landed" names={unlanded} />{/if}
  <Names
    title="Uncommitted changes"
    note={unlanded.length ? undefined : 'all of which the workspace has'}
    names={uncommitted}
  />
  <Names title="Ignored files" names={leftovers.ignored} />
  <Names title="Commits on no branch, which would be lost" names={leftovers.detached} />
  <Names title="Commits in submodules, which the workspace lacks" names={leftovers.inSubmodules} />
  <Names title="Unmerged commits, which stay on the branch" names={leftovers.unmerged} />
  {#if work.failure}<p class="failure selectable" role="alert">{work.failure}</p>{/if}
  {#snippet footer()}
    <CancelButton {work} />
    <button class={['button', loses ? 'danger' : 'primary']} disabled={busy} onclick={remove}>
      Remove worktree
    </button>
    <button class={['button', { primary: loses }]} disabled={busy} onclick={goOn}>
      Keep worktree
    </button>
  {/snippet}
</Dialog>

<style>
  .failure {
    margin-top: var(--s3);
  }
</style>
