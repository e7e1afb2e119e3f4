<!-- @component Stands in for the transcript while no session is open. -->
<script lang="ts">
  import logo from '../../../icons/icon.svg';
  import ActionButton from '../core/actions/ActionButton.svelte';
  import { sessions } from '../core/sessions/sessions.svelte';
  import { newSession } from '../features/composer/starting';
  import { addWorkspace } from '../features/sessions/actions';
  import EmptyState from '../kit/EmptyState.svelte';

  /** Nothing else can be done yet, so Enter does it. */
  function offerButton(view: HTMLElement) {
    if (document.activeElement === document.body) view.querySelector('button')?.focus();
  }
</script>

{#snippet mark()}<img src={logo} alt="" width="64" height="64" />{/snippet}

<div {@attach offerButton}>
  {#if sessions.workspace}
    <EmptyState title="No session is open" {mark}>
      <p>Start one in {sessions.workspace.name}, or pick an earlier one from the sidebar.</p>
      <ActionButton action={newSession} primary />
    </EmptyState>
  {:else}
    <EmptyState title="Welcome to Lectern" {mark}>
      <p>
        Choose a project's folder, and Codex will read, run and edit there as you ask. Every change
        it makes is listed, and can be undone.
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
