<!-- @component Names where a push goes and what it holds, and asks before it overwrites anything. -->
<script lang="ts">
  import { ArrowRight } from 'lucide';
  import { untrack } from 'svelte';
  import type { PushPlan, RemoteBranch } from '../../contract';
  import { attempt } from '../../core/attempt';
  import { call } from '../../core/bridge';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import { Work } from '../../core/progress/work.svelte';
  import { Resource } from '../../core/resource.svelte';
  import { toast } from '../../core/toasts.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import Icon from '../../kit/Icon.svelte';
  import { counted } from '../../kit/words';
  import './branch.css';
  import Commits from './Commits.svelte';
  import { goOn } from './elsewhere';
  import GitOutcome from './GitOutcome.svelte';
  import { pull } from './pulling';

  let { session }: { session: number } = $props();

  const cancels = untrack(() => ({ type: 'push', session }) as const);
  const work = new Work(cancels);
  /** Nothing until the user changes the usual place. */
  let chosen = $state.raw<RemoteBranch | null>(null);
  let failures = $state(0);
  let isConfirming = $state(false);
  /** Once a push has made the remote's branch. */
  let done = $state<string>();
  /** The last that could be made, which keeps the fields in place while a name is half typed. */
  let shown = $state.raw<PushPlan>();

  const planned = new Resource(
    () => call('plan_push', { session, to: chosen }),
    () => failures,
  );
  $effect(() => void (planned.value && (shown = planned.value)));
  const to = $derived(chosen ?? shown?.push.to);
  const nameOf = (to?: RemoteBranch) => `${to?.remote}/${to?.branch}`;
  /** Only a plan for what the fields say can be carried out. */
  const plan = $derived(nameOf(planned.value?.push.to) === nameOf(to) ? planned.value : undefined);
  const isBehind = $derived(!!plan?.incoming.count);
  const hasNews = $derived(!!plan && (plan.outgoing.count > 0 || !plan.remoteCommit));

  async function push(lease: string | null = null) {
    if (!plan || work.doing) return;
    const { push, outgoing, remoteCommit } = plan;
    const words = `Pushed ${outgoing.count ? counted(outgoing.count, 'commit') : push.branch} to ${nameOf(push.to)}.`;
    isConfirming = false;
    const pushed = call('push', { session, push, lease });
    let isTold = false;
    const then = () => (remoteCommit ? closeDialog() : ([done, isTold] = [words, true]));
    if (!(await work.run('Pushing…', pushed, then))) failures++;
    else if (!isTold) toast(words);
  }

  async function askToFix() {
    const quoted = work.failure?.replace(/^/gm, '    ');
    const text = `A push failed. If the cause is in the code, fix it. Do not push.\n\n${quoted}`;
    if (await attempt('send', { session, text })) closeDialog();
  }

  function pullFirst() {
    pull(session, to);
    closeDialog();
  }
</script>

<Dialog title={isConfirming ? 'Force push?' : 'Push'} width={560}>
  <form
    id="push"
    class="branch-stack"
    spellcheck="false"
    onsubmit={() => hasNews && !isBehind && push()}
  >
    {#if done}
      <p role="status">{done}</p>
    {:else if isConfirming && plan}
      <p>
        This removes {counted(plan.incoming.count, 'commit')} from <code>{nameOf(to)}</code>, for
        everyone who uses it. If it has changed again, nothing is pushed.
      </p>
      <Commits commits={plan.incoming} label="Commits to remove" />
    {:else if shown && to}
      <div class="branch-route">
        <code class="truncate">{shown.push.branch}</code>
        <span class="muted"><Icon icon={ArrowRight} /></span>
        {#if shown.remotes.length > 1}
          <select
            class="input mono"
            aria-label="Remote"
            value={to.remote}
            disabled={!!work.doing}
            onchange={({ currentTarget }) => (chosen = { ...to, remote: currentTarget.value })}
          >
            {#each shown.remotes as remote (remote)}<option>{remote}</option>{/each}
          </select>
        {:else}<code>{to.remote}</code>{/if}
        <input
          class="input mono"
          aria-label="Remote branch"
          value={to.branch}
          readonly={!!work.doing}
          oninput={({ currentTarget }) => (chosen = { ...to, branch: currentTarget.value })}
          {@attach (it) => it.focus()}
        />
      </div>
      {#if !planned.failure}
        {const { outgoing, incoming, remoteCommit, push } = $derived(shown)}
        <p class="muted">
          {#if !remoteCommit}Creates <code>{nameOf(push.to)}</code>{outgoing.count
              ? `, with ${counted(outgoing.count, 'commit')}`
              : ''}.
          {:else if outgoing.count}{incoming.count ? 'Would add' : 'Adds'}
            {counted(outgoing.count, 'commit')} to
            <code>{nameOf(push.to)}</code>.
          {:else}<code>{nameOf(push.to)}</code> has all of your commits.{/if}
        </p>
        {#if outgoing.count}<Commits commits={outgoing} label="Commits to push" />{/if}
        {#if incoming.count}
          <p>
            It has {counted(incoming.count, 'commit')} that you lack. Pull first, unless you mean to replace
            {incoming.count === 1 ? 'it' : 'them'}.
          </p>
          <Commits commits={incoming} label="Commits to pull" />
        {/if}
      {/if}
    {:else if !planned.failure}
      <p class="muted">Reading the commits…</p>
    {/if}
    {#if planned.failure}
      <p class="failure selectable" role="alert">{planned.failure}</p>
    {:else if !isConfirming && (work.doing || work.failure || done)}
      <GitOutcome work={cancels} failure={work.failure} />
    {/if}
  </form>
  {#snippet footer()}
    {#if done}
      <button class="button" onclick={closeDialog}>Done</button>
      <button
        class="button primary"
        onclick={() => goOn('git.pullRequest', session)}
        {@attach (it) => it.focus()}
      >
        Pull request…
      </button>
    {:else if isConfirming}
      <button class="button" onclick={() => (isConfirming = false)} {@attach (it) => it.focus()}>
        Back
      </button>
      <button class="button danger" onclick={() => push(plan?.remoteCommit)}>Force push</button>
    {:else}
      <CancelButton {work} />
      {#if isBehind && !work.doing}
        <button class="button" onclick={() => (isConfirming = true)}>Force push…</button>
        <button class="button primary" onclick={pullFirst}>Pull</button>
      {:else}
        {#if work.failure?.startsWith('Git says:')}<button class="button" onclick={askToFix}>
            Ask Codex to fix
          </button>{/if}
        <button class="button primary" form="push" disabled={!!work.doing || !hasNews}>Push</button>
      {/if}
    {/if}
  {/snippet}
</Dialog>
