<!-- @component Where HEAD moved in a turn, and the files that git changed for that. -->
<script lang="ts">
  import { GitBranch } from 'lucide';
  import type { Checkout } from '../../contract';
  import Heading from '../../kit/Heading.svelte';
  import Revealed from '../../kit/Revealed.svelte';
  import { counted } from '../../kit/words';
  import FileSummary from '../diff/FileSummary.svelte';
  import { describeMove } from '../diff/words';

  let { checkout }: { checkout: Checkout } = $props();

  let open = $state(false);
  const more = $derived(checkout.count - checkout.files.length);
</script>

<section aria-label="Checkout">
  {#each checkout.moves as move, index (move.repository)}
    {const hasFiles = $derived(checkout.count > 0 && index === checkout.moves.length - 1)}
    <Heading icon={GitBranch} {open} ontoggle={hasFiles ? () => (open = !open) : undefined}>
      <span title={describeMove(move)}><Revealed text={describeMove(move)} /></span>
      {#snippet facts()}{#if hasFiles}{counted(checkout.count, 'file')} changed by git{/if}{/snippet}
    </Heading>
  {/each}
  {#if open}
    <div class="well files">
      {#each checkout.files as file (file)}<p><FileSummary {file} /></p>{/each}
      {#if more}<p class="muted">and {more.toLocaleString('en')} more</p>{/if}
    </div>
  {/if}
</section>

<style>
  section:not(:last-child) {
    border-bottom: 1px solid var(--border);
  }
  p {
    display: flex;
    gap: var(--s2);
    align-items: center;
    height: 26px;
    padding-inline: 10px;
  }
</style>
