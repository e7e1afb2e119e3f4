<script lang="ts">
  import type { Entry } from '../../../core/transcript/rows.svelte';
  import BlockView from './BlockView.svelte';
  import Explored from './Explored.svelte';
  import type { Item } from './fold';

  let { item }: { item: Item<Entry> } = $props();
</script>

{#if item.length > 1}<Explored entries={item} />{:else}<BlockView entry={item[0]} />{/if}
