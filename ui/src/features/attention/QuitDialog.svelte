<!-- @component Names what quitting would stop or lose. However it is closed, the answer is no. -->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import { alerts } from '../../core/alerts.svelte';
  import { attempt } from '../../core/attempt';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import StateMark from '../../core/sessions/StateMark.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import { attention } from './attention.svelte';
  import AttentionRow from './AttentionRow.svelte';
  import LeftoverRow from './LeftoverRow.svelte';

  const working = $derived([...sessions.byId.values()].filter((it) => it.turnStartedAt !== null));
  let cancel: HTMLButtonElement;

  $effect(() => cancel.focus());
  onDestroy(() => attempt('cancel_quit', {}));
</script>

<Dialog title="Quit Lectern?" width={520}>
  {#if alerts.isUnsaved}
    <p role="alert">Quitting loses what is not saved. You can export a session to keep it.</p>
    <p class="muted selectable cause">{alerts.store}</p>
  {/if}
  {#if working.length + attention.leftovers.length > 0}
    <p class="muted">
      Quitting stops this work.{alerts.isUnsaved ? '' : ' Your conversations are kept.'}
    </p>
  {:else if !alerts.isUnsaved}
    <p class="muted">Nothing is running any more.</p>
  {/if}
  <ul>
    {#each working as { id, activity } (id)}
      <AttentionRow session={id} note={activity === 'waiting' ? 'Waiting for you' : 'Working'}>
        {#snippet mark()}<StateMark
            mark={activity === 'waiting' ? activity : 'running'}
          />{/snippet}
      </AttentionRow>
    {/each}
    {#each attention.leftovers as leftover (`${leftover.at.session}:${leftover.at.id}`)}
      <LeftoverRow {leftover} />
    {/each}
  </ul>
  {#snippet footer()}
    <button class="button" bind:this={cancel} onclick={closeDialog}>Cancel</button>
    <button class="button primary" onclick={() => attempt('request_quit', {})}>Quit</button>
  {/snippet}
</Dialog>

<style>
  .cause {
    padding-block: var(--s2);
    overflow-wrap: anywhere;
  }
  ul {
    padding: var(--s2) 0 0;
  }
</style>
