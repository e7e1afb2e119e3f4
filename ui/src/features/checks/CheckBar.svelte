<!-- @component Says, above the composer, that the check runs or has failed, and offers the next step. -->
<script lang="ts">
  import { Pencil } from 'lucide';
  import type { Session } from '../../contract';
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import { isEnabled } from '../../core/actions/registry';
  import * as act from './actions';
  import VerdictMark from './VerdictMark.svelte';
  import { currentVerdict, hasFailed, nameOf } from './verdicts';

  let { session }: { session: Session } = $props();

  const verdict = $derived(currentVerdict(session));
  const isRunning = $derived(verdict?.state === 'running');
  const name = $derived(session.check && nameOf(session.check));
</script>

{#if isRunning || (hasFailed(verdict) && session.activity !== 'running')}
  <section class="strip" aria-label="Check">
    <button title={act.showOutput.title} onclick={() => act.showOutput.run({})}>
      <VerdictMark {session} worded />
    </button>
    <code class="truncate fill" title={name}>{name}</code>
    {#if isRunning}
      <ActionButton action={act.stopCheck} />
    {:else}
      <ActionButton action={act.setCheck} icon={Pencil} />
      <ActionButton action={act.runCheck} />
      {#if isEnabled(act.sendFailure)}<ActionButton action={act.sendFailure} />{/if}
    {/if}
  </section>
{/if}

<style>
  button {
    display: flex;
    min-width: 0;
    color: var(--text);
    font-weight: 500;
  }
</style>
