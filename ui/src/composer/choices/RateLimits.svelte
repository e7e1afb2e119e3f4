<!-- @component How much of the account's limits is left, where it has any. -->
<script lang="ts">
  import type { RateLimit } from '../../contract';
  import { rateLimits } from './offers.svelte';

  let { workspace }: { workspace: number } = $props();

  const LOW_PERCENT = 10;
  const limits = $derived(rateLimits.get(workspace) ?? []);
  const mostUsed = $derived(Math.max(...limits.map(({ usedPercent }) => usedPercent)));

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
  {#each limits as limit (limit)}
    {const left = Math.max(0, Math.round(100 - limit.usedPercent))}
    <span
      class={['limit', { failure: left <= LOW_PERCENT, slack: limit.usedPercent < mostUsed }]}
      title={reset(limit)}
    >
      {span(limit)}: {left}%<span class="word">&nbsp;left</span>
    </span>
  {/each}
</small>

<style>
  small {
    flex: 1;
    text-align: end;
  }
  .limit {
    margin-inline: var(--s1);
  }
  @container (width < 660px) {
    .slack {
      display: none;
    }
  }
  @container (width < 560px) {
    .word {
      display: none;
    }
  }
</style>
