<!-- @component Shows that something runs. It moves once a second, so it costs next to nothing. -->
<script lang="ts">
  import { now } from './clock';

  const still = matchMedia('(prefers-reduced-motion: reduce)').matches;
  const eighths = $derived(still ? 0 : Math.floor(now() / 1000) % 8);
</script>

<svg viewBox="0 0 14 14" width="14" height="14" aria-hidden="true">
  <circle cx="7" cy="7" r="5" opacity="0.25" />
  <!-- A turning arc damages several rectangles, and past ten WebKit repaints all between them. -->
  <circle
    cx="7"
    cy="7"
    r="5"
    pathLength="8"
    stroke-dasharray="2 6"
    stroke-dashoffset={10 - eighths}
  />
</svg>

<style>
  svg {
    display: block;
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.75;
    stroke-linecap: round;
  }
</style>
