<script lang="ts">
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import EmptyState from '../../kit/EmptyState.svelte';
  import { startAttempts } from './actions';
  import GroupView from './GroupView.svelte';
  import { groupOf } from './group';

  const attempts = $derived(sessions.active ? groupOf(sessions.active) : []);
  const group = $derived(attempts[0]?.attempt?.group);
</script>

{#if group === undefined}
  <EmptyState title="No attempts">
    Send one message to several sessions, and compare them here.
    <ActionButton action={startAttempts} />
  </EmptyState>
{:else}
  {#key group}<GroupView {group} {attempts} />{/key}
{/if}
