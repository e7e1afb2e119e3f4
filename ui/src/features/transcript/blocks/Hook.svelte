<!-- @component A turn's runs of a hook that came out alike. Only trouble gets a card. -->
<script lang="ts">
  import { Webhook } from 'lucide';
  import type { HookStatus } from '../../../contract';
  import type { BlockProps } from '../../../core/transcript/props';
  import Heading from '../../../kit/Heading.svelte';
  import { counted } from '../../../kit/words';

  let { entry, content }: BlockProps<'hook'> = $props();

  const TROUBLES: Partial<Record<HookStatus, string>> = {
    failed: 'failed',
    blocked: 'blocked this',
    stopped: 'stopped the turn',
  };
  const { hook, runs } = $derived(content);
  const state = $derived(entry.block.state);
  // What these two block is the end of the work.
  const continues = $derived(
    hook.status === 'blocked' && ['Stop', 'SubagentStop'].includes(hook.event),
  );
  const trouble = $derived(continues ? 'kept the agent going' : TROUBLES[hook.status]);
</script>

<div
  class={trouble ? 'card' : 'step'}
  style:--tone={trouble && 'var(--yellow)'}
  title={hook.source}
>
  <Heading icon={Webhook} state={state === 'running' || runs === 0 ? state : undefined}>
    {hook.event} hook {trouble}
    {#if hook.label}<span class="muted">· {hook.label}</span>{/if}
    {#snippet facts()}{runs > 1 ? counted(runs, 'time') : ''}{/snippet}
  </Heading>
  {#if hook.output}<p class="indented verbatim muted">{hook.output}</p>{/if}
  {#if hook.status === 'failed' && hook.source}
    <p class="indented verbatim muted"><small>Defined in {hook.source}</small></p>
  {/if}
</div>
