<!-- @component For the status line: each action's state, and the way back to a hidden shell. -->
<script lang="ts">
  import { SquareTerminal } from 'lucide';
  import { hintFor } from '../../core/actions/registry';
  import IconButton from '../../kit/IconButton.svelte';
  import { toggleTerminal } from './actions';
  import { panel } from './panel.svelte';
  import RunMark from './RunMark.svelte';

  const shell = $derived(panel.own.findLast((it) => it.line === null));
</script>

<div role="group" aria-label="Hidden terminals">
  {#each panel.own.filter((it) => it.line !== null) as { id, session, name, state } (id)}
    <button class="button quiet" onclick={() => panel.enter(session, id)}>
      <RunMark {state} />{name}
    </button>
  {/each}
  {#if shell}
    <IconButton
      name="Show terminal"
      title={hintFor(toggleTerminal)}
      icon={SquareTerminal}
      onclick={() => panel.enter(shell.session, shell.id)}
    />
  {/if}
</div>

<style>
  div {
    display: flex;
    min-width: 0;
    overflow: hidden;
    --control: 24px;
    --text-ui: var(--text-small);
  }
  div :global(button) {
    outline-offset: -2px;
  }
</style>
