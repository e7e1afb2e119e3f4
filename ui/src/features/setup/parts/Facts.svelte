<!-- @component Names and their values, as `dt` and `dd`. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();
</script>

<dl class="selectable">{@render children()}</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: 96px minmax(0, 1fr);
    gap: 6px var(--s3);
    align-items: baseline;
    padding: var(--s3);
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
  dl :global(dt) {
    color: var(--muted);
  }
</style>
