<!-- @component How the engine is doing on this machine, and on each host. -->
<script lang="ts">
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import { hosts } from '../../core/hosts/hosts.svelte';
  import { LOCAL } from '../../core/hosts/ids';
  import Dialog from '../../kit/Dialog.svelte';
  import { openLog } from './actions';
  import HostReport from './HostReport.svelte';
</script>

<Dialog title="Diagnostics" width={640}>
  <div class="selectable">
    <h3>{hosts.all.length > 0 ? 'This machine' : 'Codex'}</h3>
    <HostReport host={LOCAL} />
  </div>
  {#each hosts.all as { id, name, state } (id)}
    <div class="selectable" role="group" aria-label={name}>
      <h3>{name}</h3>
      {#if state.type === 'online'}
        <HostReport host={id} />
      {:else if state.type === 'connecting'}
        <p class="muted">Connecting…</p>
      {:else}
        <p class="muted verbatim">
          {state.type === 'offline' ? state.reason : state.failure.message}
        </p>
      {/if}
    </div>
  {/each}
  {#snippet footer()}<ActionButton action={openLog} />{/snippet}
</Dialog>

<style>
  div {
    display: grid;
    gap: var(--s3);
  }
  div + div {
    margin-top: var(--s4);
    padding-top: var(--s4);
    border-top: 1px solid var(--border);
  }
  h3 {
    font-size: inherit;
  }
</style>
