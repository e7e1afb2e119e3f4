<script lang="ts">
  import { sessions } from '../../core/sessions/sessions.svelte';
  import EmptyState from '../../kit/EmptyState.svelte';
  import ScopeView from './ScopeView.svelte';
  import { changesView } from './view.svelte';
</script>

{#if sessions.activeId === null}
  <EmptyState title="No session">Open a session to see what it changes.</EmptyState>
{:else}
  {#key `${sessions.activeId} ${JSON.stringify(changesView.scope)}`}
    <ScopeView session={sessions.activeId} scope={changesView.scope} />
  {/key}
{/if}
