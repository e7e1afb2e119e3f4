<!-- @component The form for a new pull request. Codex drafts its text, and it pushes first if need be. -->
<script lang="ts">
  import { ArrowRight } from 'lucide';
  import { onMount, untrack } from 'svelte';
  import type { PullRequestBase, PushPlan, Session } from '../../contract';
  import { attempt } from '../../core/attempt';
  import { call } from '../../core/bridge';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import { Work } from '../../core/progress/work.svelte';
  import { checkoutOf } from '../../core/sessions/checkouts.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import Icon from '../../kit/Icon.svelte';
  import Spinner from '../../kit/Spinner.svelte';
  import { counted } from '../../kit/words';
  import { goOn } from './elsewhere';
  import GitOutcome from './GitOutcome.svelte';
  import type { Watch } from './watch.svelte';

  type Props = { session: Session; bases: PullRequestBase[]; plan: PushPlan; watch: Watch };
  let { session, bases, plan, watch }: Props = $props();

  const [id, draft] = untrack(() => [session.id, watch.draft] as const);
  const pushing = { type: 'push', session: id } as const;
  const work = new Work();
  let base = $state(untrack(() => ({ repository: '', branch: '', ...bases[0] })));
  let isDraft = $state(false);
  let isPushing = $state(false);

  const target = $derived(`${plan.push.to.remote}/${plan.push.to.branch}`);
  const needsPush = $derived(!plan.remoteCommit || plan.outgoing.count > 0);
  const isBlocked = $derived(needsPush && plan.incoming.count > 0);
  const isOwnBase = $derived(bases.length === 1 && base.branch === plan.push.to.branch);
  const uncommitted = $derived(checkoutOf(session)?.uncommitted ?? 0);
  const canCreate = $derived(
    !!draft.title.trim() && !!base.branch && !isOwnBase && !isBlocked && !work.doing,
  );

  const write = () => draft.write(id, { ...base });
  const stopWriting = () => attempt('cancel', { work: { type: 'draftPullRequest', session: id } });
  onMount(() => void (draft.title || draft.body || draft.isWriting || isOwnBase || write()));

  async function create() {
    if (!canCreate) return;
    const request = {
      session: id,
      base: { ...base },
      text: { title: draft.title, body: draft.body },
      draft: isDraft,
    };
    const steps = async () => {
      if ((isPushing = needsPush)) {
        work.cancels = pushing;
        await call('push', { session: id, push: plan.push, lease: null });
      }
      [isPushing, work.cancels] = [false, undefined];
      watch.created(await call('create_pull_request', request), bases);
    };
    if (draft.isWriting) stopWriting();
    await work.run('Creating…', steps());
  }
</script>

<Dialog title="New pull request" width={600}>
  <form id="new-request" class="branch-stack" onsubmit={create}>
    <div class="branch-route" spellcheck="false">
      <code class="truncate">{target}</code>
      <span class="muted"><Icon icon={ArrowRight} /></span>
      {#if bases.length > 1}
        <select
          class="input mono"
          aria-label="Base repository"
          value={base.repository}
          onchange={({ currentTarget }) => Object.assign(base, bases[currentTarget.selectedIndex])}
        >
          {#each bases as { repository } (repository)}<option>{repository}</option>{/each}
        </select>
      {:else}<code>{base.repository}</code>{/if}
      <input class="input mono" aria-label="Base branch" bind:value={base.branch} />
    </div>
    <input
      class="input"
      aria-label="Title"
      placeholder="Title"
      bind:value={draft.title}
      {@attach (it) => it.focus()}
    />
    <textarea
      class="input"
      aria-label="Description"
      placeholder="Description"
      bind:value={draft.body}></textarea>
    <div class="options">
      <label><input type="checkbox" bind:checked={isDraft} /> Create as a draft</label>
      {#if draft.isWriting}
        <span class="muted" role="status"><Spinner /> Codex is writing…</span>
        <button type="button" class="button quiet" onclick={stopWriting}>Stop writing</button>
      {:else}
        {#if draft.replaced}
          <button type="button" class="button quiet" onclick={() => draft.restore()}>
            Restore mine
          </button>
        {/if}
        <button type="button" class="button quiet" disabled={isOwnBase} onclick={write}>
          Write with Codex
        </button>
      {/if}
    </div>
    {#if isOwnBase}
      <p>You are on <code>{base.branch}</code> itself. A pull request needs a branch of its own.</p>
    {:else if isBlocked}
      <p><code>{target}</code> has commits that you lack. Settle that in Push first.</p>
    {:else if needsPush || uncommitted}
      <p class="muted">
        {#if needsPush}This first pushes {plan.outgoing.count
            ? counted(plan.outgoing.count, 'commit')
            : 'the branch'} to <code>{target}</code>.{/if}
        {#if uncommitted}It leaves out {counted(uncommitted, 'uncommitted file')}.{/if}
      </p>
    {/if}
    {#if isPushing}
      <GitOutcome work={pushing} failure={work.failure} />
    {:else if work.failure ?? draft.failure}
      <p class="failure selectable" role="alert">{work.failure ?? draft.failure}</p>
    {/if}
  </form>
  {#snippet footer()}
    <CancelButton {work} />
    {#if isOwnBase}
      <button class="button primary" onclick={() => goOn('git.switch', id)}>
        Create a branch…
      </button>
    {:else if isBlocked || (isPushing && work.failure)}
      <button class="button primary" onclick={() => goOn('git.push', id)}>Push…</button>
    {:else}
      <button class="button primary" form="new-request" disabled={!canCreate}>
        {needsPush ? 'Push and create' : 'Create'}
      </button>
    {/if}
  {/snippet}
</Dialog>

<style>
  textarea.input {
    height: 200px;
    padding-block: 6px;
    resize: vertical;
  }
  .options,
  .options > :not(button) {
    display: flex;
    gap: var(--s2);
    align-items: center;
  }
  label {
    flex: 1;
  }
</style>
