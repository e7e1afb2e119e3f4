<!-- @component The counts, in the window's title and on a button that opens the list. -->
<script lang="ts">
  import { Activity, Bell } from 'lucide';
  import { hintFor } from '../../core/actions/registry';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import Icon from '../../kit/Icon.svelte';
  import { showAttention } from './actions';
  import { attention } from './attention.svelte';

  const count = $derived(attention.calls.length);
  const running = $derived(attention.leftovers.length);
  const name = $derived(sessions.workspace ? `${sessions.workspace.name} - Lectern` : 'Lectern');
</script>

<svelte:head><title>{count > 0 ? `(${count}) ${name}` : name}</title></svelte:head>

{#if count + running > 0}
  <button class="button quiet" title={hintFor(showAttention)} onclick={() => showAttention.run({})}>
    {#if count > 0}
      <span data-reason={attention.calls[0]?.reason}><Icon icon={Bell} /></span>
      {count === 1 ? '1 needs you' : `${count} need you`}
    {/if}
    {#if running > 0}<Icon icon={Activity} />{running} running{/if}
  </button>
{/if}

<style>
  button {
    font-size: var(--text-small);
  }
  span {
    color: var(--accent);
  }
  [data-reason='waiting'] {
    color: var(--orange);
  }
  [data-reason='failed'] {
    color: var(--red);
  }
</style>
