<script lang="ts">
  import BlockView from './blocks/BlockView.svelte';
  import Explored from './blocks/Explored.svelte';
  import type { Item } from './fold';
  import type { Entry } from './rows.svelte';

  let { item }: { item: Item<Entry> } = $props();
</script>

{#if item.length > 1}<Explored entries={item} />{:else}<BlockView entry={item[0]} />{/if}
