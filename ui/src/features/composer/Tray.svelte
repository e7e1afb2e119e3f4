<!-- @component Messages that have yet to go, on top of the composer: a header, and a list. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { label, children }: { label: string; children: Snippet } = $props();
</script>

<section aria-label={label}>{@render children()}</section>

<style>
  section {
    margin-inline: var(--s2);
    padding: var(--s1) var(--s1) var(--s1) var(--s3);
    border: 1px solid var(--border);
    border-bottom: 0;
    border-radius: var(--radius) var(--radius) 0 0;
    background: var(--inset);
    color: var(--muted);
  }
  section :global(:is(header, li)) {
    display: flex;
    gap: var(--s2);
    align-items: center;
    min-height: 24px;
  }
  section :global(.button) {
    height: 24px;
  }
  section :global(:is(i, .quiet)) {
    font-size: var(--text-small);
    font-style: normal;
  }
  section :global(ol) {
    max-height: 120px;
    padding: 0;
    overflow: hidden auto;
  }
  section :global(:is(small, li > span)) {
    flex: 1;
  }
  section :global(li > span) {
    color: var(--text);
  }
</style>
