<!-- @component How much of the account's limits is left, where it has any. -->
<script lang="ts">
  import { inFull, label, left } from './limits';
  import { rateLimits } from './offers.svelte';

  let { workspace }: { workspace: number } = $props();

  const LOW_PERCENT = 10;
  const SHOWN = 2;
  const limits = $derived(rateLimits.get(workspace) ?? []);
  const tightest = $derived(
    [...limits].sort((a, b) => b.usedPercent - a.usedPercent).slice(0, SHOWN),
  );
</script>

<small
  class="truncate muted"
  role="group"
  aria-label="Rate limits"
  title={limits.map(inFull).join('\n')}
>
  {#each limits.filter((limit) => tightest.includes(limit)) as limit (limit.id)}
    <span class={['limit', { failure: left(limit) <= LOW_PERCENT, slack: limit !== tightest[0] }]}>
      {label(limit)}: {left(limit)}%<span class="word">&nbsp;left</span>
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
