<!-- @component The second line of a session's row: its age, its branch, its changes and its check. -->
<script lang="ts">
  import { GitBranch } from 'lucide';
  import type { Session } from '../../contract';
  import { branchOf } from '../../core/sessions/branch';
  import Icon from '../../kit/Icon.svelte';
  import { counted } from '../../kit/words';
  import Age from './Age.svelte';

  let { session }: { session: Session } = $props();

  const branch = $derived(branchOf(session));
  const short = new Intl.NumberFormat('en', { notation: 'compact' }).format;
</script>

<small>
  <Age at={session.updatedAt} />
  {#if branch}
    {#if session.worktree}
      <span class="icon" role="img" aria-label="In a worktree" title="In a worktree">
        <Icon icon={GitBranch} size={11} />
      </span>
    {/if}
    <span class="truncate" title={branch}>{branch.replace(/^lectern\//, '')}</span>
  {/if}
  {#if session.changed?.files}
    {const { files, added, removed } = $derived(session.changed)}
    <span class="size" title="{counted(files, 'file')} changed">
      {#if added}<span class="t-inserted">+{short(added)}</span>{/if}
      {#if removed}<span class="t-deleted">-{short(removed)}</span>{/if}
      {#if !added && !removed}{counted(files, 'file')}{/if}
    </span>
  {/if}
  {#if session.verdict}
    {#await import('../checks/VerdictMark.svelte') then { default: VerdictMark }}
      <VerdictMark {session} />
    {/await}
  {/if}
</small>

<style>
  small {
    display: flex;
    gap: 6px;
    align-items: center;
    color: var(--muted);
    font-size: 11px;
    line-height: 15px;
    white-space: nowrap;
  }
  .icon {
    margin-right: -3px;
  }
  .size {
    margin-left: auto;
    font-variant-numeric: tabular-nums;
  }
</style>
