<script lang="ts">
  import { placeName } from '../core/hosts/hosts.svelte';
  import { checkoutOf } from '../core/sessions/checkouts.svelte';
  import { sessions } from '../core/sessions/sessions.svelte';
  import StateMark from '../core/sessions/StateMark.svelte';
  import { backendOf } from '../features/backend/backends.svelte';
  import { isChecking } from '../features/checks/checking';
  import { forwarded } from '../features/remote/ports.svelte';
  import { panel } from '../features/terminal/panel.svelte';
  import { goToRequest } from '../features/transcript/actions';
  import { now } from '../kit/clock';
  import { Lazy } from '../kit/lazy.svelte';
  import { describe } from '../kit/shortcut';
  import { statusParts } from './status';

  const session = $derived(sessions.active);
  const checkout = $derived(session && checkoutOf(session));
  const branchBar = new Lazy(() => import('../features/branch/BranchBar.svelte'));
</script>

{#snippet workspace()}
  <span class="truncate name" title={sessions.workspace?.path}>
    {placeName(sessions.workspace)}
  </span>
{/snippet}

<footer>
  <div class="activity">
    <!-- First, so that its buttons stay put as turns begin and end. -->
    {#if session && checkout}
      {@render workspace()}
      {#if branchBar.current}<branchBar.current.default {session} status={checkout} />{/if}
    {/if}
    {#if session?.activity === 'waiting'}
      <StateMark mark="waiting" />
      <button class="truncate" onclick={() => goToRequest.run({})}>Waiting for you</button>
      {#if goToRequest.shortcut}<kbd>{describe(goToRequest.shortcut)}</kbd>{/if}
    {:else if session?.placeInLine}
      <StateMark mark="queued" />
      <span class="truncate">In line</span>
    {:else if session && isChecking(session)}
      <StateMark mark="running" />
      <span class="truncate">Checking</span>
    {:else if session?.activity === 'running'}
      <StateMark mark="running" />
      <span class="truncate">
        {backendOf(session.workspace).type === 'starting' ? 'Starting Codex' : 'Working'}
      </span>
    {:else if !checkout}
      {@render workspace()}
    {/if}
  </div>
  {#if panel.current && !panel.isOpen}
    {#await import('../features/terminal/HiddenTerminals.svelte') then { default: Hidden }}
      <Hidden />
    {/await}
  {/if}
  {#if forwarded.all.length > 0}
    {#await import('../features/remote/PortsButton.svelte') then { default: Ports }}
      <Ports />
    {/await}
  {/if}
  {#if session?.check}
    {#await import('../features/checks/CheckButton.svelte') then { default: CheckButton }}
      {#if session?.check}<CheckButton check={session.check} />{/if}
    {/await}
  {/if}
  <div class="figures selectable" role="group" aria-label="Session status">
    {session ? statusParts(session, now).join(' ') : ''}
  </div>
</footer>

<style>
  footer {
    display: flex;
    gap: var(--s3);
    align-items: center;
    height: 32px;
    padding: 0 var(--s1);
    color: var(--muted);
    font-size: var(--text-small);
    contain: strict;
    container-type: inline-size;
  }
  @container (width < 520px) {
    kbd {
      display: none;
    }
  }
  /* Beside a branch there would be room for a sliver of its first letter. */
  @container (width < 440px) {
    .name:not(:only-child) {
      display: none;
    }
  }
  .activity {
    display: flex;
    flex: 1;
    gap: 6px;
    align-items: center;
    min-width: 0;
    overflow: hidden;
  }
  .name {
    flex-shrink: 100;
  }
  button {
    color: var(--text);
    outline-offset: -2px;
  }
  .figures {
    font: 11px var(--mono);
    white-space: nowrap;
  }
</style>
