<!-- @component In the status line: the branch, with its menu, and its pull request. -->
<script lang="ts">
  import { ArrowDown, ArrowUp, Diff, GitBranch, GitCommitHorizontal, type IconNode } from 'lucide';
  import type { BranchStatus, Session } from '../../contract';
  import { openActionMenu } from '../../core/actions/menu';
  import { headOf } from '../../core/sessions/checkouts.svelte';
  import Icon from '../../kit/Icon.svelte';
  import { counted } from '../../kit/words';
  import { abortMerge, fetchAll, pull, pullRequest, push, switchBranch } from './actions';
  import { actionsWith } from './elsewhere';
  import StateIcon from './StateIcon.svelte';
  import { summarise } from './summary';
  import { watchOf } from './watch.svelte';

  let { session, status }: { session: Session; status: BranchStatus } = $props();

  const { branch, upstream, ahead, behind, uncommitted, conflicts, isMerging } = $derived(status);
  const counts: [IconNode, number, string][] = $derived([
    [Diff, uncommitted, counted(uncommitted, 'uncommitted file')],
    [
      ArrowUp,
      ahead,
      `${counted(ahead, 'commit')} ${upstream ? `ahead of ${upstream}` : 'not pushed'}`,
    ],
    [ArrowDown, behind, `${counted(behind, 'commit')} behind ${upstream}`],
  ]);
  const shown = $derived(counts.filter(([, count]) => count > 0));
  const trouble = $derived(conflicts ? counted(conflicts, 'conflict') : isMerging && 'Merging');
  const label = $derived(
    [
      branch ? `Branch ${branch}` : `Detached at ${headOf(status)}`,
      ...shown.map((it) => it[2]),
      trouble,
    ]
      .filter(Boolean)
      .join(', '),
  );

  const id = $derived(session.id);
  const watch = $derived(watchOf(session));
  const request = $derived(watch.request);
  const pushed = $derived(ahead === 0 ? status.commit : null);
  const mayHaveRequest = $derived(branch !== null && (upstream !== null || pushed !== null));
  $effect(() => (mayHaveRequest ? watch.follow(id, pushed) : undefined));

  function openMenu({ currentTarget }: { currentTarget: Element }) {
    const local = [...actionsWith('commit.open'), ...(isMerging ? [abortMerge] : []), switchBranch];
    openActionMenu(currentTarget, [local, [fetchAll, pull, push], [pullRequest]], {});
  }
</script>

<button
  class="branch"
  data-branch
  aria-haspopup="menu"
  aria-label={label}
  title={label}
  onclick={openMenu}
>
  <Icon icon={branch ? GitBranch : GitCommitHorizontal} size={13} />
  <span class="truncate">{headOf(status)}</span>
  {#each shown as [icon, count] (icon)}
    <span class="count"><Icon {icon} size={11} />{count.toLocaleString('en')}</span>
  {/each}
  {#if trouble}<span class={{ failure: conflicts }}>{trouble}</span>{/if}
</button>
{#if request}
  {const { state, words } = $derived(summarise(request, status.commit, !watch.failure))}
  {const name = $derived(`Pull request #${request.number}: ${words}`)}
  <button
    data-pull-request={state}
    aria-label={name}
    title={name}
    onclick={() => pullRequest.run({})}
  >
    <StateIcon {state} size={13} />#{request.number}
  </button>
{/if}

<style>
  button {
    display: flex;
    flex: none;
    gap: 5px;
    align-items: center;
    height: 22px;
    padding: 0 6px;
    border-radius: var(--radius-small);
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
    outline-offset: -2px;
  }
  button:hover {
    background: var(--hover);
    color: var(--text);
  }
  .branch {
    flex: 0 10 auto;
    min-width: 25px;
    overflow: hidden;
  }
  .count {
    display: flex;
    gap: 1px;
    align-items: center;
  }
</style>
