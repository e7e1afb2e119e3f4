<!-- @component The preview of a landing, an update or the undo of either, and its button. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Session, Transfer } from '../../contract';
  import { attempt } from '../../core/attempt';
  import { call } from '../../core/bridge';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import { Work } from '../../core/progress/work.svelte';
  import { Remembered } from '../../core/remembered.svelte';
  import { Resource } from '../../core/resource.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import WorkOutput from '../links/WorkOutput.svelte';
  import CommitMessage from './CommitMessage.svelte';
  import PlanView from './PlanView.svelte';

  interface Props {
    session: Session;
    transfer: Transfer;
    go: (view: Transfer | 'conflicts') => void;
    onlanded?: () => unknown;
  }

  let { session: whole, transfer = $bindable(), go, onlanded }: Props = $props();

  const WAYS = {
    loose: 'As loose changes',
    oneCommit: 'As one commit',
    commits: 'Keeping the commits',
  };
  const APPLY = { title: 'Apply to workspace', button: 'Apply', doing: 'Applying…' };
  const OTHERS: Partial<Record<Transfer, typeof APPLY>> = {
    update: { title: 'Update from workspace', button: 'Update', doing: 'Updating…' },
    undo: { title: 'Undo landing or update', button: 'Confirm undo', doing: 'Undoing…' },
  };

  const session = untrack(() => whole.id);
  const running = { type: 'transfer', session } as const;
  const work = new Work();
  let attempts = $state(0);
  const written = new Remembered<string | null>(`landing-message-${session}`, null);
  const message = $derived(written.value ?? whole.title ?? '');
  const preview = new Resource(
    () => call('preview_transfer', { session, transfer }),
    () => attempts,
  );
  const plan = $derived(preview.value?.transfer === transfer ? preview.value : undefined);
  const words = $derived(OTHERS[transfer] ?? APPLY);
  const title = $derived(
    plan?.undoes ? `Undo the ${plan.undoes === 'update' ? 'update' : 'landing'}` : words.title,
  );
  const needsUpdate = $derived(transfer in WAYS && !!plan?.conflicts.length);
  const makesCommit = $derived(transfer === 'oneCommit' || !!plan?.isMerge);
  const isReady = $derived.by(() => {
    if (!plan || plan.unsettled.length || plan.refusals.length) return false;
    if (plan.conflicts.length) return transfer === 'update';
    if (transfer === 'oneCommit') return !!plan.branch && !!message.trim();
    return transfer === 'undo' || plan.files.length + plan.commits.length > 0;
  });
  /** Whether the user's git ran a commit that failed, and has said why. */
  let hasFailedCommit = $state(false);
  /** The output under it has git's own words, so those are not said twice. */
  const failure = $derived(
    hasFailedCommit
      ? work.failure?.replace(/^Git says: .*try again\./s, 'The commit failed.')
      : work.failure,
  );

  async function confirm() {
    const [next, commits] = [go, transfer === 'oneCommit'];
    const landed = transfer in WAYS ? onlanded : undefined;
    const then = plan?.conflicts.length
      ? () => next('conflicts')
      : () => (closeDialog(), landed?.());
    // Only a hook or a signature can be waited for, and so called off.
    work.cancels = makesCommit ? running : undefined;
    hasFailedCommit = false;
    const done = call('confirm_transfer', { session, transfer, message });
    if (await work.run(words.doing, done, then)) {
      if (commits) written.value = null;
      return;
    }
    hasFailedCommit = commits && (await call('work_output', { work: running })).length > 0;
    attempts++;
  }

  async function askToFix() {
    if (await attempt('fix_landing', { session })) closeDialog();
  }
</script>

<Dialog {title} width={780}>
  <div class="body">
    {#if transfer in WAYS}
      <div class="ways" role="radiogroup" aria-label="How to land">
        {#each Object.entries(WAYS) as [way, name] (way)}
          <label>
            <input type="radio" value={way} disabled={!!work.doing} bind:group={transfer} />
            {name}
          </label>
        {/each}
      </div>
    {/if}
    {#if transfer === 'oneCommit' && !needsUpdate && !plan?.unsettled.length}
      <CommitMessage {session} canWrite={!!plan?.branch && !work.doing} {message} {written} />
    {/if}
    {#if preview.failure ?? work.failure}
      <p class="failure selectable verbatim" role="alert">{preview.failure ?? failure}</p>
    {/if}
    {#if work.doing ? makesCommit : hasFailedCommit}<WorkOutput work={running} {session} />{/if}
    {#if plan}
      {#key plan}<PlanView {session} {plan} />{/key}
    {:else if !preview.failure}
      <p class="muted">Comparing…</p>
    {/if}
  </div>
  {#snippet footer()}
    <CancelButton {work} />
    {#if hasFailedCommit}<button class="button" onclick={askToFix}>Ask Codex to fix</button>{/if}
    {#if plan?.unsettled.length}
      <button class="button primary" onclick={() => go('conflicts')}>Settle conflicts…</button>
    {:else if needsUpdate}
      <button class="button primary" onclick={() => go('update')}>Update from workspace</button>
    {/if}
    <button
      class={['button', { primary: !needsUpdate && !plan?.unsettled.length }]}
      disabled={!!work.doing || !isReady}
      onclick={confirm}
    >
      {words.button}
    </button>
  {/snippet}
</Dialog>

<style>
  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s3);
  }
  .ways {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s2) var(--s5);
  }
  label {
    display: flex;
    gap: 6px;
    align-items: center;
  }
</style>
