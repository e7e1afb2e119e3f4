<script lang="ts">
  import type { McpForm } from '../../../contract';
  import { call } from '../../../core/bridge';
  import { Resource } from '../../../core/resource.svelte';
  import Entry from '../parts/Entry.svelte';
  import Group from '../parts/Group.svelte';
  import { Listing } from '../parts/listing.svelte';
  import Page from '../parts/Page.svelte';
  import Source from '../parts/Source.svelte';
  import Tag from '../parts/Tag.svelte';
  import Server from './Server.svelte';
  import ServerForm from './ServerForm.svelte';
  import ServerHealth from './ServerHealth.svelte';
  import ServerTools from './ServerTools.svelte';
  import { serverState } from './states';

  let { session }: { session: number } = $props();

  const BLANK: McpForm = { name: '', target: '', folder: '', variables: [], version: null };

  const listing = new Listing(() => call('mcp_servers', { session }));
  /** Counts the times that every server's state was asked for afresh. */
  let reloads = $state(0);
  const ofPlugins = new Resource(
    () => call('plugin_mcp_statuses', { session }),
    () => reloads,
  );
  let editing = $state.raw<McpForm>();

  async function reload() {
    await listing.change('Reloading…', call('reload_mcp_servers', { session }));
    reloads++;
  }

  function closeForm() {
    editing = undefined;
    listing.refresh();
  }
</script>

{#if editing}
  <ServerForm {session} first={editing} onclose={closeForm} />
{:else}
  <Page {listing} about="Programs and services that give the agent more tools.">
    {#snippet buttons()}
      <button class="button quiet" onclick={reload}>Reload</button>
      <button class="button" onclick={() => (editing = BLANK)}>Add server…</button>
    {/snippet}
    {#snippet children(servers)}
      <Group none="No servers yet. Add one by its command, its URL, or the JSON in its README.">
        {#each servers as server (server.form.name)}
          <Server
            {session}
            {server}
            change={listing.change.bind(listing)}
            {reloads}
            onedit={() => (editing = server.form)}
          />
        {/each}
        {#each ofPlugins.value ?? [] as status (status.name)}
          <Entry name={status.name} summary="From the plugin {status.plugin}">
            {#snippet end()}<Tag {...serverState(status)} /><Source layer="plugin" />{/snippet}
            <ServerHealth {session} {status} onsignedin={() => reloads++} />
            {#snippet details()}<ServerTools {status} />{/snippet}
          </Entry>
        {/each}
      </Group>
      {#if ofPlugins.failure}<p class="failure" role="alert">{ofPlugins.failure}</p>{/if}
    {/snippet}
  </Page>
{/if}
