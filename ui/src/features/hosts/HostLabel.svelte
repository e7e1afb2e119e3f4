<!-- @component A host's name beside one of its workspaces, and how its connection stands. -->
<script lang="ts">
  import { CloudOff, Server } from 'lucide';
  import type { Host } from '../../contract';
  import Icon from '../../kit/Icon.svelte';

  let { host }: { host: Host } = $props();

  const WORDS = {
    online: 'Connected',
    connecting: 'Connecting',
    offline: 'Offline',
    refused: 'Not connected',
  };
  const type = $derived(host.state.type);
</script>

<small class="muted" data-host={type} title="{host.name}: {WORDS[type]}">
  <span class="mark" role="img" aria-label={WORDS[type]}>
    <Icon icon={type === 'online' ? Server : CloudOff} size={11} />
  </span>
  <span class="truncate">{host.name}</span>
  {#if type !== 'online'}<span class="state" aria-hidden="true">
      · {WORDS[type].toLowerCase()}
    </span>{/if}
</small>

<style>
  small {
    display: flex;
    flex: 0 3 auto;
    gap: var(--s1);
    align-items: center;
    min-width: 0;
    overflow: hidden;
    font-weight: 400;
  }
  .mark,
  .state {
    display: flex;
    flex: none;
  }
</style>
