<script lang="ts">
  import { call, messageOf } from '../../core/bridge';
  import Dialog from '../../kit/Dialog.svelte';
  import FolderField from './FolderField.svelte';

  type Props = { host: number; title: string; onchosen: (folder?: string) => void };
  let { host, title, onchosen }: Props = $props();

  let folder = $state('~/');
  let failure = $state<string>();

  /** The host gives its true name. */
  function choose() {
    call('browse_host', { host, folder }).then(
      ({ path }) => onchosen(path),
      (it) => (failure = messageOf(it)),
    );
  }
</script>

<Dialog {title} width={520} onclose={() => onchosen()}>
  <form id="remote-folder" onsubmit={choose}>
    <FolderField {host} bind:typed={folder} />
    {#if failure}<p class="failure" role="alert">{failure}</p>{/if}
  </form>
  {#snippet footer()}
    <button class="button" onclick={() => onchosen()}>Cancel</button>
    <button class="button primary" form="remote-folder">Choose</button>
  {/snippet}
</Dialog>

<style>
  p {
    margin-top: var(--s2);
  }
</style>
