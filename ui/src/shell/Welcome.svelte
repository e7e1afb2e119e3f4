<!-- @component Stands in for the transcript while no session is open. -->
<script lang="ts">
  import logo from '../../../icons/icon.svg';
  import ActionButton from '../actions/ActionButton.svelte';
  import EmptyState from '../kit/EmptyState.svelte';
  import { addWorkspace, newSession } from '../sessions/actions';
  import { sessions } from '../sessions/sessions.svelte';
</script>

{#snippet mark()}<img src={logo} alt="" width="64" height="64" />{/snippet}

<div>
  {#if sessions.workspace}
    <EmptyState title="No session is open" {mark}>
      <p>Start one in {sessions.workspace.name}, or pick an earlier one from the sidebar.</p>
      <ActionButton action={newSession} primary />
    </EmptyState>
  {:else}
    <EmptyState title="Welcome to Lectern" {mark}>
      <p>
        Choose a project's folder, and Codex will read, run and edit there as you ask. Every
        conversation is kept on this computer.
      </p>
      <ActionButton action={addWorkspace} primary />
      <small>From a terminal, <code class="selectable">lectern .</code> does the same.</small>
    </EmptyState>
  {/if}
</div>

<style>
  div {
    display: flex;
    inset: 0;
    overflow: auto;
  }
</style>
