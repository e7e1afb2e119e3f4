<!-- @component Marks a `!command` as the user's own, and stops it. -->
<script lang="ts">
  import { attempt } from '../../../core/attempt';
  import type { BlockProps } from '../../../core/transcript/props';

  let { entry, line }: Pick<BlockProps<'command'>, 'entry'> & { line: string } = $props();
</script>

<span>Run by you</span>
{#if entry.block.state === 'running'}
  <button
    class="button"
    aria-label="Stop {line}"
    onclick={() => attempt('stop_leftover', { at: entry.at })}
  >
    Stop
  </button>
{/if}

<style>
  button {
    --control: 20px;
    --text-ui: var(--text-small);
  }
</style>
