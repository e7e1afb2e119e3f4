<!-- @component One row of the settings: its name, what it does, and its control. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    hint?: string;
    /** Puts the control under the words, at full width. */
    wide?: boolean;
    children: Snippet<[label: string]>;
  }

  let { title, hint, wide, children }: Props = $props();
</script>

<div class={{ wide }}>
  <p>
    {title}
    {#if hint}<small class="muted">{hint}</small>{/if}
  </p>
  {@render children(title)}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 6px var(--s4);
    align-items: center;
    padding-block: 6px;
  }
  .wide {
    grid-template-columns: 1fr;
  }
  small {
    display: block;
  }
</style>
