<!-- @component The line of a changes block that says what came of the check that followed it. -->
<script lang="ts">
  import type { Session } from '../../contract';
  import { isEnabled } from '../../core/actions/registry';
  import { runCheck, showOutput } from './actions';
  import VerdictMark from './VerdictMark.svelte';
  import { nameOf } from './verdicts';

  let { session }: { session: Session } = $props();

  const name = $derived(session.check && nameOf(session.check));
  const isOpen = $derived(session.verdict?.stale || session.verdict?.state === 'stopped');
</script>

<div>
  {#if session.verdict?.stale}
    <span class="truncate muted">Changed since the check</span>
  {:else}
    <button class="verdict" title={showOutput.title} onclick={() => showOutput.run({})}>
      <VerdictMark {session} worded />
    </button>
    <code class="truncate muted" title={name}>{name}</code>
  {/if}
  {#if isOpen && isEnabled(runCheck)}
    <button class="button" onclick={() => runCheck.run({})}>{runCheck.title}</button>
  {/if}
</div>

<style>
  div {
    display: flex;
    gap: var(--s2);
    align-items: center;
    min-width: 0;
    --control: 24px;
  }
  .verdict {
    display: flex;
    min-width: 0;
    color: var(--text);
  }
  code {
    flex-shrink: 100;
  }
</style>
