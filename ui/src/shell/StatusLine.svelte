<script lang="ts">
  import { sessions } from '../core/sessions/sessions.svelte';
  import StateMark from '../core/sessions/StateMark.svelte';
  import { backendOf } from '../features/backend/backends.svelte';
  import { panel } from '../features/terminal/panel.svelte';
  import { goToRequest } from '../features/transcript/actions';
  import { now } from '../kit/clock';
  import { describe } from '../kit/shortcut';
  import { statusParts } from './status';

  const session = $derived(sessions.active);
</script>

<footer>
  <div class="activity">
    {#if session?.activity === 'waiting'}
      <StateMark mark="waiting" />
      <button class="truncate" onclick={() => goToRequest.run({})}>Waiting for you</button>
      <kbd>{describe(goToRequest.shortcut ?? '')}</kbd>
    {:else if session?.activity === 'running'}
      <StateMark mark="running" />
      <span class="truncate">
        {backendOf(session.workspace).type === 'starting' ? 'Starting Codex' : 'Working'}
      </span>
    {:else if sessions.workspace}
      <span class="truncate" title={sessions.workspace.path}>{sessions.workspace.name}</span>
    {/if}
  </div>
  {#if panel.current && !panel.isOpen}
    {#await import('../features/terminal/HiddenTerminals.svelte') then { default: Hidden }}
      <Hidden />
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
  .activity {
    display: flex;
    flex: 1;
    gap: 6px;
    align-items: center;
    min-width: 0;
    overflow: hidden;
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
