<!-- @component Says, above the composer, that the session's host is not connected. -->
<script lang="ts">
  import { CloudOff } from 'lucide';
  import type { Host } from '../../contract';
  import { attempt } from '../../core/attempt';
  import { focusComposer } from '../../core/focus';
  import Callout from '../../kit/Callout.svelte';
  import Icon from '../../kit/Icon.svelte';

  let { host }: { host: Host } = $props();

  const link = $derived(host.state);

  function retry() {
    attempt('retry_host', { host: host.id });
    focusComposer();
  }
</script>

{#if link.type === 'refused'}
  <Callout label="Connection" icon={CloudOff} isFault>
    <h2>Not connected to {host.name}</h2>
    <p class="cause">{link.failure.message}</p>
    <p><button class="button primary" onclick={retry}>Retry</button></p>
  </Callout>
{:else if link.type !== 'online'}
  <section class="strip" aria-label="Connection">
    <Icon icon={CloudOff} />
    {#if link.type === 'offline'}
      <b>Offline</b>
      <span class="truncate fill selectable" role="status" title={link.reason}>
        {link.reason.split('\n')[0]} Trying again.
      </span>
    {:else}
      <b>Connecting</b>
      <span class="truncate fill" role="status">to {host.name}…</span>
    {/if}
    <button class="button" onclick={retry}>Retry</button>
  </section>
{/if}

<style>
  .cause {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
