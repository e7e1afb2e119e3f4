<!-- @component What came of a session's check, while that holds. Each outcome has its own shape. -->
<script lang="ts">
  import { Check, CircleDashed, Minus, TriangleAlert, X, type IconNode } from 'lucide';
  import type { CheckState, Session } from '../../contract';
  import Icon from '../../kit/Icon.svelte';
  import { currentVerdict, wordsFor } from './verdicts';

  /** With `worded`, it also says so. */
  let { session, worded = false }: { session: Session; worded?: boolean } = $props();

  const ICONS: Record<CheckState, IconNode> = {
    running: CircleDashed,
    passed: Check,
    failed: X,
    timedOut: X,
    stopped: Minus,
    notRun: TriangleAlert,
  };
  const verdict = $derived(currentVerdict(session));
</script>

{#if verdict}
  {const words = $derived(wordsFor(verdict))}
  <span class="verdict" data-verdict={verdict.state}>
    {#if worded}
      <span class="shape"><Icon icon={ICONS[verdict.state]} /></span>
      <span class="truncate">{words}</span>
    {:else}
      <span class="shape" role="img" aria-label={words} title={words}>
        <Icon icon={ICONS[verdict.state]} size={12} />
      </span>
    {/if}
  </span>
{/if}

<style>
  .verdict {
    display: inline-flex;
    gap: 6px;
    align-items: center;
    min-width: 12px;
  }
  [data-verdict='passed'] .shape {
    color: var(--green);
  }
  :is([data-verdict='failed'], [data-verdict='timedOut']) .shape {
    color: var(--red);
  }
  [data-verdict='notRun'] .shape {
    color: var(--orange);
  }
</style>
