<!-- @component Shows that something runs. It moves once a second, so it costs next to nothing. -->
<script lang="ts">
  import { now } from '../core/clock';

  const still = matchMedia('(prefers-reduced-motion: reduce)').matches;
  const angle = $derived(still ? 0 : (Math.floor(now() / 1000) % 8) * 45);
</script>

<svg viewBox="0 0 14 14" width="14" height="14" aria-hidden="true">
  <circle cx="7" cy="7" r="5" opacity="0.25" />
  <path d="M7 2a5 5 0 0 1 5 5" transform="rotate({angle} 7 7)" />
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
