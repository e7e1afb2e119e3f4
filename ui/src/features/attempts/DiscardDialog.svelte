<!-- @component Discards attempts in one step, and names all that goes with each. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { SvelteMap } from 'svelte/reactivity';
  import type { Leftovers, Session } from '../../contract';
  import { call, messageOf } from '../../core/bridge';
  import { sidePane } from '../../core/panes/panes.svelte';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import { Work } from '../../core/progress/work.svelte';
  import { isBusy, labelOf } from '../../core/sessions/attempts';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import { counted } from '../../kit/words';
  import Names from '../worktrees/Names.svelte';
  import { lossesOf } from '../worktrees/words';
  import { ATTEMPTS_PANE, groupOf } from './group';
  import { openAttempt, turnTo } from './showing';

  const props: { going: Session[]; kept?: Session } = $props();
  const { going, kept } = untrack(() => ({ ...props }));

  /** With no leftovers, its worktree is left as it is. */
  const found = new SvelteMap<number, { leftovers: Leftovers | null; failure?: string }>();
  let left = $state.raw(going);
  const work = new Work();
  const name = $derived(counted(left.length, 'attempt'));

  async function look({ id: session }: Session, failure?: string) {
    try {
      found.set(session, { leftovers: await call('worktree_leftovers', { session }), failure });
    } catch (cause) {
      found.set(session, { leftovers: null, failure: messageOf(cause) });
    }
  }

  for (const session of going) look(session);

  /** One that fails stays listed, as it is now, and the others still go. */
  async function discardAll() {
    const isGoing = (session: number | null) => going.some(({ id }) => id === session);
    const staying = going
      .slice(0, 1)
      .flatMap(groupOf)
      .filter(({ id }) => !isGoing(id));
    const next = kept ?? staying[0];
    if (next && isGoing(sessions.activeId)) await turnTo(next);
    const failed: Session[] = [];
    for (const session of left) {
      try {
        const named = found.get(session.id)?.leftovers ?? null;
        await call('discard_attempt', { session: session.id, named });
        await call('hide_tab', { session: session.id });
      } catch (failure) {
        failed.push(session);
        await look(session, messageOf(failure));
      }
    }
    if (!failed.length) return staying.length;
    left = failed;
    throw new Error(`${counted(failed.length, 'attempt')} could not be discarded.`);
  }

  async function confirm() {
    const staying = discardAll();
    let isWatched = false;
    await work.run('Discarding…', staying, () => (isWatched = true));
    if (!isWatched) return;
    closeDialog();
    if ((await staying) < 2 && sidePane.current?.id === ATTEMPTS_PANE) sidePane.close();
    if (kept) await openAttempt(kept);
  }
</script>

<Dialog title="Discard {name}?" width={560}>
  <p class="muted">
    {#if kept}Attempt {kept.attempt?.number} stays.{/if}
    Each of these loses its worktree. Its conversation stays under Closed.
  </p>
  {#each left as session (session.id)}
    {const { leftovers, failure } = $derived(
      found.get(session.id) ?? { leftovers: undefined, failure: undefined },
    )}
    <section aria-label="Attempt {session.attempt?.number}">
      <p>
        <b>{labelOf(session)}</b>
        {#if isBusy(sessions.byId.get(session.id) ?? session)}is still at work, and will be stopped.
          It{/if}
        {#if leftovers}
          loses {lossesOf(leftovers).join(', ') || 'no work'}.
          <span class="muted">
            The branch <code>{session.worktree?.branch}</code>
            {leftovers.unmerged.length ? 'is kept for its commits' : 'goes too'}.
          </span>
        {:else if leftovers === null}
          is only closed.
          <span class="muted">Its worktree is gone, cannot be read, or is a fork’s too.</span>
        {:else}
          <span class="muted">is being looked through…</span>
        {/if}
      </p>
      {#if failure}<p class="failure selectable">{failure}</p>{/if}
      {#if leftovers}
        <Names title="Not landed" names={leftovers.unlanded} />
        <Names title="Ignored files" names={leftovers.ignored} />
        <Names title="Commits on no branch" names={leftovers.detached} />
        <Names title="Commits in submodules" names={leftovers.inSubmodules} />
        <Names title="Commits that stay on the branch" names={leftovers.unmerged} />
      {/if}
    </section>
  {/each}
  {#if work.failure}<p class="failure" role="alert">{work.failure}</p>{/if}
  {#snippet footer()}
    <CancelButton {work} />
    <button
      class="button danger"
      disabled={!!work.doing || found.size < going.length}
      onclick={confirm}
    >
      Discard {name}
    </button>
  {/snippet}
</Dialog>

<style>
  section {
    margin-block: var(--s3);
    padding-top: var(--s3);
    border-top: 1px solid var(--border);
    --text-ui: var(--text-small);
    --s3: var(--s2);
  }
  b {
    font-weight: 600;
  }
</style>
