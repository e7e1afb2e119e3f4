<!-- @component What a pane shows when it has nothing else: why, and what to do. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, mark, children }: { title: string; mark?: Snippet; children: Snippet } = $props();
</script>

<div>
  {@render mark?.()}
  <h2>{title}</h2>
  {@render children()}
</div>

<style>
  div {
    display: grid;
    gap: var(--s3);
    justify-items: center;
    max-width: 460px;
    margin: auto;
    padding: var(--s5);
    color: var(--muted);
    text-align: center;
    overflow-wrap: anywhere;
  }
  h2 {
    color: var(--text);
    font-size: var(--text-title);
    letter-spacing: -0.015em;
  }
</style>
