<!-- @component The line that a finished turn's steps fold under. -->
<script lang="ts">
  import { ChevronDown, ChevronRight } from 'lucide';
  import type { Fold } from '../../contract';
  import type { Entry } from '../../core/transcript/rows.svelte';
  import { getTranscript } from '../../core/transcript/transcript.svelte';
  import Icon from '../../kit/Icon.svelte';
  import { counted, duration } from '../../kit/words';

  let { entry, fold }: { entry: Entry; fold: Fold } = $props();

  const transcript = getTranscript();
  const open = $derived(!transcript.isFolded(entry));
  const { workedMs, steps, commands, failures, files } = $derived(fold);
</script>

<div data-fold>
  <button aria-expanded={open} onclick={() => transcript.toggleFold(entry)}>
    <Icon icon={open ? ChevronDown : ChevronRight} />
    <span class="truncate">
      Worked{workedMs === null ? '' : ` for ${duration(workedMs)}`}
      · {commands > 0 ? counted(commands, 'command') : counted(steps, 'step')}
      {#if failures > 0}· <span class="failure">{counted(failures, 'failure')}</span>{/if}
      {#if files > 0}· {counted(files, 'file')}{/if}
    </span>
  </button>
</div>

<style>
  button {
    display: flex;
    gap: var(--s2);
    align-items: center;
    width: calc(100% + 2 * var(--s2));
    margin-inline: calc(-1 * var(--s2));
    padding: var(--s1) var(--s2);
    border-radius: var(--s1);
    color: var(--muted);
    outline-offset: -2px;
  }
  button:hover {
    background: var(--hover);
  }
  button::after {
    content: '';
    flex: 1;
    border-top: 1px solid var(--border);
  }
</style>
