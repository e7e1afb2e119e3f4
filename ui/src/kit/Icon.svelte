<!-- @component One of Lucide's icons, in the colour of the text. -->
<script lang="ts">
  import type { IconNode } from 'lucide';

  let { icon, size = 14 }: { icon: IconNode; size?: number } = $props();

  // Spreading attributes in a template makes Svelte survey each tag's prototypes, which is slow.
  function draw(svg: SVGElement) {
    const shapes = icon.map(([tag, attributes]) => {
      const shape = document.createElementNS(svg.namespaceURI, tag);
      for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, `${value}`);
      return shape;
    });
    svg.replaceChildren(...shapes);
  }
</script>

<svg viewBox="0 0 24 24" width={size} height={size} aria-hidden="true" {@attach draw}></svg>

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
