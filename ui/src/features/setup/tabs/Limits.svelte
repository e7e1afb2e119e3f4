<!-- @component How much is left of each of the account's limits, and when it resets. -->
<script lang="ts">
  import type { RateLimit } from '../../../contract';
  import { call } from '../../../core/bridge';
  import { Resource } from '../../../core/resource.svelte';
  import { counted } from '../../../kit/words';
  import Entry from '../parts/Entry.svelte';
  import Group from '../parts/Group.svelte';

  let { workspace }: { workspace: number } = $props();

  const LOW_PERCENT = 10;
  const limits = new Resource(() => call('rate_limits', { workspace }));

  function span(minutes: number): string {
    if (minutes < 60) return counted(minutes, 'minute');
    if (minutes < 24 * 60) return counted(Math.round(minutes / 60), 'hour');
    return counted(Math.round(minutes / 1440), 'day');
  }

  function label({ name, windowMinutes }: RateLimit): string {
    return [name, windowMinutes && span(windowMinutes)].filter(Boolean).join(', ') || 'Limit';
  }

  function reset({ resetsAt }: RateLimit): string | undefined {
    const style = { dateStyle: 'medium', timeStyle: 'short' } as const;
    if (resetsAt) return `Resets ${new Date(resetsAt * 1000).toLocaleString(undefined, style)}`;
  }
</script>

<Group title="Limits" none={limits.failure ?? (limits.value ? 'Codex knows of none.' : 'Asking…')}>
  {#each limits.value ?? [] as limit (limit.id)}
    {const left = $derived(Math.max(0, Math.round(100 - limit.usedPercent)))}
    <Entry name={label(limit)} summary={reset(limit)}>
      {#snippet end()}
        <span class={['meter', { low: left <= LOW_PERCENT }]} style:--left="{left}%"></span>
        <small>{left}% left</small>
      {/snippet}
    </Entry>
  {/each}
</Group>

<style>
  .meter {
    --fill: var(--accent-solid);
    width: 180px;
    height: 6px;
    border-radius: 3px;
    background: linear-gradient(to right, var(--fill) var(--left), var(--selected) 0);
  }
  .low {
    --fill: var(--red);
  }
  small {
    width: 60px;
    text-align: end;
  }
</style>
