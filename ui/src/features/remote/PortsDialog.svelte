<!-- @component Lists the forwarded ports of every host, and adds one of `host`. -->
<script lang="ts">
  import { ArrowRight } from 'lucide';
  import { attempt } from '../../core/attempt';
  import { call } from '../../core/bridge';
  import { hosts } from '../../core/hosts/hosts.svelte';
  import { LOCAL } from '../../core/hosts/ids';
  import { Work } from '../../core/progress/work.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import Icon from '../../kit/Icon.svelte';
  import { forwarded } from './ports.svelte';

  let { host }: { host: number } = $props();

  const work = new Work();
  let typed = $state('');

  const nameOf = (id: number) => hosts.all.find((it) => it.id === id)?.name;

  function onsubmit() {
    const port = /^\s*\d+\s*$/.test(typed) ? Number(typed) : 0;
    if (port < 1 || port > 65535) work.failure = 'A port is a number from 1 to 65535.';
    else work.run('Forwarding…', call('forward_port', { host, port }), () => (typed = ''));
  }
</script>

<Dialog title="Forwarded ports" width={500}>
  {#if host !== LOCAL}
    <form {onsubmit}>
      <!-- svelte-ignore a11y_autofocus -->
      <input
        class="input"
        aria-label="Port"
        inputmode="numeric"
        autocomplete="off"
        placeholder="A port on {nameOf(host)}, such as 3000"
        bind:value={typed}
        autofocus
      />
      <button class="button primary">Forward</button>
    </form>
  {/if}
  {#if work.failure}<p class="failure" role="alert">{work.failure}</p>{/if}
  {#if forwarded.all.length > 0}
    <ul>
      {#each forwarded.all as { host: of, port, localPort } (localPort)}
        <li>
          <span class="mono selectable">localhost:{localPort}</span>
          <span class="muted"><Icon icon={ArrowRight} size={12} /></span>
          <span class="mono muted truncate far">{nameOf(of)}:{port}</span>
          <button
            class="button quiet"
            aria-label="Open port {localPort}"
            onclick={() => attempt('open_url', { url: `http://localhost:${localPort}/` })}
          >
            Open
          </button>
          <button
            class="button quiet"
            aria-label="Stop forwarding {port}"
            onclick={() => attempt('stop_forwarding', { host: of, port })}
          >
            Stop
          </button>
        </li>
      {/each}
    </ul>
  {/if}
  <p class="muted">
    <small>
      Only this machine can connect. A click on a localhost link in a remote session also forwards
      its port.
    </small>
  </p>
</Dialog>

<style>
  form,
  li {
    display: flex;
    gap: var(--s2);
    align-items: center;
  }
  input,
  .far {
    flex: 1;
  }
  ul {
    margin: var(--s2) 0 0;
    padding: 0;
  }
  li {
    padding-block: var(--s1);
    border-bottom: 1px solid var(--border);
  }
  p {
    margin-top: var(--s2);
  }
</style>
