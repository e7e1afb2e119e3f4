<!-- @component Says, above the composer, how the latest commit went, and offers the next step. -->
<script lang="ts">
  import { GitCommitHorizontal, X } from 'lucide';
  import type { Session } from '../../contract';
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import { progressOf } from '../../core/progress/progress.svelte';
  import { checkoutOf } from '../../core/sessions/checkouts.svelte';
  import { cancel, reportFailure } from '../../core/toasts.svelte';
  import Icon from '../../kit/Icon.svelte';
  import IconButton from '../../kit/IconButton.svelte';
  import Spinner from '../../kit/Spinner.svelte';
  import { commit, showCommit } from './actions';
  import { offerPush } from './pushing';
  import { reports } from './reports';
  import { shortId, subjectOf } from './words';

  let { session }: { session: Session } = $props();

  const report = $derived(reports.get(session.id));
  const work = $derived({ type: 'commit', session: session.id } as const);

  // A push, or the next turn, makes it old news.
  $effect(() => {
    if (report?.type !== 'made') return;
    const own = report.place.inWorkspace ? { ...session, worktree: null } : session;
    const { commit, upstream, ahead } = checkoutOf(own) ?? {};
    const isPushed = commit === report.commit.id && upstream && ahead === 0;
    if (isPushed || (session.turnStartedAt ?? 0) > report.at) reports.delete(session.id);
  });
</script>

<section class="strip" aria-label="Latest commit">
  {#if report?.type === 'running'}
    <Spinner />
    <b>Committing…</b>
    <span class="truncate fill">{progressOf(work)}</span>
    <button class="button quiet" onclick={() => showCommit(session.id)}>Show…</button>
    <button class="button" onclick={() => cancel({ cancels: work })}>Cancel commit</button>
  {:else if report}
    <Icon icon={GitCommitHorizontal} />
    {#if report.type === 'failed'}
      <b>The commit was not made</b>
      <span class="truncate fill">Your message is kept.</span>
      <ActionButton action={commit} />
    {:else}
      {const { branch, place } = $derived(report)}
      <b>Committed {shortId(report.commit)}{branch ? ` to ${branch}` : ''}</b>
      <span class="truncate fill" title={report.commit.message}>{subjectOf(report.commit)}</span>
      <button class="button quiet" onclick={() => showCommit(session.id, report)}>
        Undo commit
      </button>
      {#if branch && !place.submodule}
        <button class="button" onclick={() => offerPush(session, place).catch(reportFailure)}>
          Push…
        </button>
      {/if}
    {/if}
    <IconButton name="Dismiss" icon={X} size={12} onclick={() => reports.delete(session.id)} />
  {/if}
</section>
