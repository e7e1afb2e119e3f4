<script lang="ts">
  import type { Entry } from '../../../core/transcript/rows.svelte';
  import BlockView from './BlockView.svelte';
  import Explored from './Explored.svelte';
  import type { Item } from './fold';

  let { item }: { item: Item<Entry> } = $props();

  // `item` is made anew with each row that arrives. Redrawing its block then would lose a selection.
  const entry = $derived(item[0]);
</script>

{#if item.length > 1}<Explored entries={item} />{:else}<BlockView {entry} />{/if}
