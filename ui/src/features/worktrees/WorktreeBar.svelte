<!-- @component Says, above the composer, that a session works in a worktree. -->
<script lang="ts">
  import { GitBranch } from 'lucide';
  import type { Session } from '../../contract';
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import { attempt } from '../../core/attempt';
  import Icon from '../../kit/Icon.svelte';
  import { applyWorktree, rerunSetup } from './actions';

  let { session }: { session: Session } = $props();
</script>

<section class="strip" aria-label="Worktree">
  <Icon icon={GitBranch} />
  <code class="truncate" title={session.worktree?.folder}>{session.worktree?.branch}</code>
  {#if session.settingUp}
    <span class="truncate fill">Setting up. Messages wait for that.</span>
    <button class="button" onclick={() => attempt('stop_setup', { session: session.id })}>
      Stop set-up
    </button>
  {:else}
    <span class="truncate fill">{session.setupUnfinished ? 'The set-up did not finish.' : ''}</span>
    {#if session.setupUnfinished}<ActionButton action={rerunSetup} />{/if}
    <ActionButton action={applyWorktree} />
  {/if}
</section>
