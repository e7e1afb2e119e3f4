<!-- @component Offers to remove a worktree, and names all the work that only it has. -->
<script lang="ts">
  import type { Leftovers, Session } from '../../contract';
  import { call } from '../../core/bridge';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import { Work } from '../../core/progress/work.svelte';
  import { reportFailure } from '../../core/toasts.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import Names from './Names.svelte';

  type Props = { session: Session; leftovers: Leftovers; then: () => unknown };

  let { session, leftovers = $bindable(), then }: Props = $props();

  const loses = $derived(
    [leftovers.uncommitted, leftovers.ignored, leftovers.detached, leftovers.inSubmodules].some(
      (list) => list.length,
    ),
  );
  const work = new Work();
  const busy = $derived(!!work.doing);

  function goOn() {
    const next = then;
    closeDialog();
    next();
  }

  async function remove() {
    const [args, next] = [{ session: session.id, named: $state.snapshot(leftovers) }, then];
    if (await work.run('Removing…', call('remove_worktree', args), closeDialog)) return next();
    const now = await call('worktree_leftovers', { session: args.session }).catch(reportFailure);
    leftovers = now ?? leftovers;
  }
</script>

<Dialog title="Remove the worktree?" width={540}>
  <p>
    {#if loses}
      Removing the worktree of <code>{session.worktree?.branch}</code> discards the work below. What you
      have applied to the workspace stays there.
    {:else}
      The worktree of <code>{session.worktree?.branch}</code> has no uncommitted or ignored files.
    {/if}
    <span class="muted">
      {leftovers.unmerged.length ? 'The branch is kept.' : 'The branch goes too.'}
    </span>
  </p>
  <Names title="Uncommitted changes" names={leftovers.uncommitted} />
  <Names title="Ignored files" names={leftovers.ignored} />
  <Names title="Commits on no branch, which would be lost" names={leftovers.detached} />
  <Names title="Commits in submodules, which the workspace lacks" names={leftovers.inSubmodules} />
  <Names title="Unmerged commits, which stay on the branch" names={leftovers.unmerged} />
  {#if work.failure}<p class="failure selectable" role="alert">{work.failure}</p>{/if}
  {#snippet footer()}
    <CancelButton {work} />
    <button class={['button', { danger: loses }]} disabled={busy} onclick={remove}>
      Remove worktree
    </button>
    <button class="button primary" disabled={busy} onclick={goOn}>Keep worktree</button>
  {/snippet}
</Dialog>

<style>
  .failure {
    margin-top: var(--s3);
  }
</style>
