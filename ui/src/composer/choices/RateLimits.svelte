<!-- @component How much of the account's limits is left, where it has any. -->
<script lang="ts">
  import type { RateLimit } from '../../contract';
  import { rateLimits } from './offers.svelte';

  let { workspace }: { workspace: number } = $props();

  const LOW_PERCENT = 10;

  function span({ windowMinutes: minutes }: RateLimit): string {
    if (!minutes) return 'Limit';
    if (minutes < 60) return `${minutes}m`;
    return minutes < 24 * 60 ? `${Math.round(minutes / 60)}h` : `${Math.round(minutes / 1440)}d`;
  }

  function reset({ resetsAt }: RateLimit): string | undefined {
    return resetsAt ? `Resets ${new Date(resetsAt * 1000).toLocaleString()}` : undefined;
  }
</script>

<small class="truncate muted" role="group" aria-label="Rate limits">
  {#each rateLimits.get(workspace) ?? [] as limit (limit)}
    {const left = Math.max(0, Math.round(100 - limit.usedPercent))}
    <span class={{ failure: left <= LOW_PERCENT }} title={reset(limit)}>
      {span(limit)}
      {left}% left
    </span>
  {/each}
</small>

<style>
  small {
    flex: 1;
    text-align: end;
  }
  span {
    margin-inline: var(--s1);
  }
</style>
