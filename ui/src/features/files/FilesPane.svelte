<script lang="ts">
  import { sessions } from '../../core/sessions/sessions.svelte';
  import EmptyState from '../../kit/EmptyState.svelte';
  import SessionFiles from './SessionFiles.svelte';
</script>

{#if sessions.activeId === null}
  <EmptyState title="No session">Open a session to see its folder.</EmptyState>
{:else}
  {#key sessions.activeId}<SessionFiles session={sessions.activeId} />{/key}
{/if}
