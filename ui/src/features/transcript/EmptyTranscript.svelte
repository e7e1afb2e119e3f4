<script lang="ts">
  import { sessions } from '../../core/sessions/sessions.svelte';
  import EmptyState from '../../kit/EmptyState.svelte';
  import { describe } from '../../kit/shortcut';
  import { isInTrouble } from '../backend/backends.svelte';

  const { workspace, active } = $derived(sessions);
</script>

{#if workspace && !isInTrouble(workspace.id) && !active?.hindrance}
  <div>
    {#if active?.importing?.type === 'reading'}
      <EmptyState title="Reading the thread…">Its history comes from Codex.</EmptyState>
    {:else if !active?.importing}
      <EmptyState title="What shall we do in {workspace.name}?">
        <small>
          <span><kbd>Enter</kbd> sends</span>
          <span><kbd>{describe('Shift+Enter')}</kbd> breaks the line</span>
          <span><kbd>{describe('Mod+/')}</kbd> lists the keys</span>
        </small>
      </EmptyState>
    {/if}
  </div>
{/if}

<style>
  div {
    display: flex;
    inset: 0;
    overflow: hidden;
    pointer-events: none;
  }
  small {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s2) var(--s4);
    justify-content: center;
  }
</style>
