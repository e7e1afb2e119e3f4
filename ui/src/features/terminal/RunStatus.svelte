<!-- @component What an action's terminal runs, how that ended, and the next step. -->
<script lang="ts">
  import type { Terminal } from '../../contract';
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import { isEnabled } from '../../core/actions/registry';
  import { runAction, sendFailure, stopAction } from './actions';

  let { terminal }: { terminal: Terminal } = $props();

  const { session, name, line, state } = $derived(terminal);
</script>

<div>
  {#if line === null}
    <span class="truncate">The shell ended by itself. Check its profile, and open another.</span>
  {:else}
    <code class="truncate selectable" title={line}>{line}</code>
  {/if}
  <span role="status" class={{ failure: state.type === 'exited' && state.code !== 0 }}>
    {#if state.type === 'exited'}exit {state.code}{:else if state.type === 'stopped'}Stopped{/if}
  </span>
  {#if isEnabled(sendFailure)}<ActionButton action={sendFailure} />{/if}
  {#if line !== null}
    {const isRunning = $derived(state.type === 'running')}
    <button
      class="button"
      onclick={() => (isRunning ? stopAction.run({}) : runAction(session, name))}
    >
      {isRunning ? `Stop ${name}` : 'Run again'}
    </button>
  {/if}
</div>

<style>
  div {
    display: flex;
    gap: var(--s2);
    align-items: center;
    padding: var(--s1) var(--s2) var(--s1) var(--s3);
    border-bottom: 1px solid var(--border);
    color: var(--muted);
    font-size: var(--text-small);
    --control: 24px;
    --text-ui: var(--text-small);
  }
  [role='status'] {
    margin-left: auto;
    padding-inline: var(--s1);
    white-space: nowrap;
  }
</style>
