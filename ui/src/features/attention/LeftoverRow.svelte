<script lang="ts">
  import { Bot, Terminal } from 'lucide';
  import type { Leftover } from '../../contract';
  import { attempt } from '../../core/attempt';
  import { now } from '../../kit/clock';
  import Icon from '../../kit/Icon.svelte';
  import AttentionRow from './AttentionRow.svelte';

  let { leftover }: { leftover: Leftover } = $props();

  const { at, kind, label, since } = $derived(leftover);
  const minutes = $derived(Math.floor((now() - since) / 60_000));
  const what = $derived(
    { agent: 'Sub-agent', command: 'Left running', userCommand: 'Running' }[kind],
  );
  let stopping = $state(false);

  async function stop() {
    if (stopping) return;
    stopping = true;
    await attempt('stop_leftover', { at });
    stopping = false;
  }
</script>

<AttentionRow
  session={at.session}
  subject={label}
  mono={kind !== 'agent'}
  note={minutes > 0 ? `${what} for ${minutes} min` : what}
>
  {#snippet mark()}<Icon icon={kind === 'agent' ? Bot : Terminal} />{/snippet}
  <button class="button" aria-label="Stop {label}" aria-disabled={stopping} onclick={stop}>
    {stopping ? 'Stopping…' : 'Stop'}
  </button>
</AttentionRow>
