<!-- @component The texts that a block keeps out of sight, fetched again when `version` changes. -->
<script lang="ts">
  import type { BlockRef } from '../../../contract';
  import { call } from '../../../core/bridge';
  import { Resource } from '../../../core/resource.svelte';
  import { scrollable } from '../../../kit/scrollable';

  let { at, version, labels }: { at: BlockRef; version: unknown; labels?: string[] } = $props();

  const details = new Resource(
    () => call('block_details', { at }),
    () => version,
  );
</script>

{#each details.value ?? [] as detail, index (index)}
  <pre class="well verbatim code" data-label={labels?.[index]} {@attach scrollable}>{detail}</pre>
{/each}
{#if details.failure}<p class="indented failure">{details.failure}</p>{/if}

<style>
  [data-label]::before {
    content: attr(data-label);
    display: block;
    color: var(--muted);
    font: 11px / 1.8 var(--font);
  }
</style>
