<!-- @component Says, above the composer, how a session's worktree stands, and offers the next step. -->
<script lang="ts">
  import { GitBranch, Undo2 } from 'lucide';
  import type { Session } from '../../contract';
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import { attempt } from '../../core/attempt';
  import { branchOf } from '../../core/sessions/branch';
  import Icon from '../../kit/Icon.svelte';
  import { commit } from '../commit/actions';
  import * as act from './actions';
  import { standingOf } from './standings.svelte';
  import StatusIcon from './StatusIcon.svelte';
  import { statusOf } from './words';

  let { session }: { session: Session } = $props();

  const standing = $derived(standingOf(session));
  const status = $derived(statusOf(standing));
</script>

<section class="strip" aria-label="Worktree">
  <div class="facts fill">
    <Icon icon={GitBranch} />
    <code class="truncate" title={session.worktree?.folder}>{branchOf(session)}</code>
    {#if session.settingUp}
      <span class="truncate">Setting up. Messages wait for that.</span>
    {:else if status}
      <StatusIcon {status} />
      <span class="truncate" title={status.detail} aria-hidden="true">{status.text}</span>
    {:else if session.setupUnfinished}
      <span class="truncate">The set-up did not finish.</span>
    {/if}
  </div>
  <div class="steps">
    {#if session.settingUp}
      <button class="button" onclick={() => attempt('stop_setup', { session: session.id })}>
        Stop set-up
      </button>
    {:else}
      {#if session.setupUnfinished}<ActionButton action={act.rerunSetup} />{/if}
      {#if standing?.last}<ActionButton action={act.undoTransfer} icon={Undo2} />{/if}
      {#if standing?.unsettled}
        <ActionButton action={act.settleConflicts} primary={session.turnStartedAt === null} />
      {:else if standing?.isLanded}
        {#if standing.last?.transfer === 'loose'}<ActionButton action={commit} />{/if}
        <ActionButton action={act.cleanUp} />
      {:else if standing?.isBehind}
        <ActionButton action={act.updateWorktree} />
      {/if}
      <ActionButton action={act.applyWorktree} />
    {/if}
  </div>
</section>

<style>
  section {
    flex-wrap: wrap;
    justify-content: end;
  }
  div {
    display: flex;
    gap: 6px;
    align-items: center;
  }
  section > .facts {
    flex-basis: 200px;
    min-width: 0;
  }
  code {
    flex: none;
    max-width: 45%;
    margin-right: var(--s2);
  }
</style>
