<script lang="ts">
  import EmptyState from '../../kit/EmptyState.svelte';
  import { sessions } from '../../sessions/sessions.svelte';
  import { wanted } from '../wanted.svelte';
  import ScopeView from './ScopeView.svelte';
</script>

{#if sessions.activeId === null}
  <EmptyState title="No session">Open a session to see what it changes.</EmptyState>
{:else}
  {#key `${sessions.activeId} ${JSON.stringify(wanted.scope)}`}
    <ScopeView session={sessions.activeId} scope={wanted.scope} />
  {/key}
{/if}
