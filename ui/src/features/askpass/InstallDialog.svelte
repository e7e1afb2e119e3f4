<!-- @component Offers a host this machine's `lectern-host`. -->
<script lang="ts">
  import { reportFailure } from '../../core/toasts.svelte';
  import Dialog from '../../kit/Dialog.svelte';

  type Props = {
    host: string;
    isUpdate: boolean;
    reply: (answer: string | null) => Promise<unknown>;
  };
  let { host, isUpdate, reply }: Props = $props();

  const verb = $derived(isUpdate ? 'Update' : 'Install');
  const send = (answer: string | null) => reply(answer).catch(reportFailure);
</script>

<Dialog title="{verb} Lectern on {host}" onclose={() => send(null)}>
  <p>
    {#if isUpdate}
      The <code>lectern-host</code> on that machine is too old for this window.
    {:else}
      That machine needs <code>lectern-host</code>, the program that runs your sessions there.
    {/if}
    Lectern can copy this machine's to <code>~/.local/bin</code>.
  </p>
  <p class="muted">
    {isUpdate
      ? 'Turns that run there now finish first.'
      : 'It runs as you, opens no network port, and exits when it has nothing to do.'}
  </p>
  {#snippet footer()}
    <button class="button" onclick={() => send(null)}>Not now</button>
    <button class="button primary" onclick={() => send('yes')}>{verb}</button>
  {/snippet}
</Dialog>

<style>
  p + p {
    margin-top: var(--s2);
  }
</style>
