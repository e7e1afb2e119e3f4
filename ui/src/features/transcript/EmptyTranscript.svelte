<script lang="ts">
  import { keyOf } from '../../core/actions/bindings.svelte';
  import { placeName } from '../../core/hosts/hosts.svelte';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import EmptyState from '../../kit/EmptyState.svelte';
  import { isInTrouble } from '../backend/backends.svelte';

  const HINTS = {
    'composer.send': 'sends',
    'composer.newLine': 'breaks the line',
    'window.shortcuts': 'lists the keys',
  };

  const { workspace, active } = $derived(sessions);
</script>

{#if workspace && !isInTrouble(workspace.id) && !active?.hindrance}
  <div>
    {#if active?.importing?.type === 'reading'}
      <EmptyState title="Reading the thread…">Its history comes from Codex.</EmptyState>
    {:else if !active?.importing}
      <EmptyState title="What shall we do in {placeName(workspace)}?">
        <small>
          {#each Object.entries(HINTS) as [id, does] (id)}
            {#if keyOf(id)}<span><kbd>{keyOf(id)}</kbd> {does}</span>{/if}
          {/each}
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
