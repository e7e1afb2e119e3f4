<!-- @component One of Lucide's icons, in the colour of the text. -->
<script lang="ts">
  import type { IconNode } from 'lucide';

  let { icon, size = 14 }: { icon: IconNode; size?: number } = $props();
</script>

<svg viewBox="0 0 24 24" width={size} height={size} aria-hidden="true">
  {#each icon as [tag, attributes] (attributes)}
    <svelte:element this={tag} xmlns="http://www.w3.org/2000/svg" {...attributes} />
  {/each}
</svg>

<style>
  svg {
    display: block;
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
