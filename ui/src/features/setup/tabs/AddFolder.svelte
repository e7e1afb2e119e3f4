<!-- @component Gives a session another folder, by its path or from a dialog. -->
<script lang="ts">
  import { call } from '../../../core/bridge';
  import { hostOf } from '../../../core/hosts/hosts.svelte';
  import { chooseRemoteFolder } from '../../remote/choose';

  /** `onadd` is given the work, to show how it goes. */
  let { session, onadd }: { session: number; onadd: (step: Promise<void>) => unknown } = $props();

  let typed = $state('');

  async function add(path?: string | null) {
    if (path) await call('add_folder', { session, path });
    typed = '';
  }

  function browse(): Promise<string | null | undefined> {
    const host = hostOf(session);
    return host ? chooseRemoteFolder(host.id, 'Add a folder') : call('choose_folder', {});
  }

  function onsubmit(event: Event) {
    event.preventDefault();
    onadd(add(typed));
  }
</script>

<form class="buttons" {onsubmit}>
  <input
    class="input mono"
    aria-label="Folder to add"
    placeholder="Another folder for this session, such as ../shared"
    spellcheck="false"
    bind:value={typed}
  />
  {#if typed.trim()}
    <button class="button">Add folder</button>
  {:else}
    <button type="button" class="button" onclick={() => onadd(browse().then(add))}>
      Browse…
    </button>
  {/if}
</form>

<style>
  input {
    flex: 1;
  }
</style>
