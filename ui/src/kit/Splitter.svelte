<!-- @component The handle that resizes the pane on its `side`, by pointer or arrow keys. -->
<script lang="ts">
  interface Props {
    label: string;
    side: 'left' | 'right';
    width: number;
    min: number;
    max: number;
    onresize: (width: number) => void;
  }

  let { label, side, width, min, max, onresize }: Props = $props();
  let grab: { x: number; width: number } | undefined;

  const STEP = 16;

  function move(from: number, distance: number) {
    const wanted = from + (side === 'left' ? distance : -distance);
    onresize(Math.round(Math.max(min, Math.min(max, wanted))));
  }

  function onpointerdown(event: PointerEvent & { currentTarget: Element }) {
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    grab = { x: event.clientX, width };
  }

  function onkeydown(event: KeyboardEvent) {
    const distance = { ArrowLeft: -STEP, ArrowRight: STEP }[event.key];
    if (distance) move(width, distance);
  }
</script>

<!-- A separator that takes the focus is a widget, which Svelte's check does not know. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  role="separator"
  tabindex="0"
  aria-label={label}
  aria-orientation="vertical"
  aria-valuenow={width}
  aria-valuemin={min}
  aria-valuemax={max}
  {onkeydown}
  {onpointerdown}
  onpointermove={(event) => grab && move(grab.width, event.clientX - grab.x)}
  onlostpointercapture={() => (grab = undefined)}
></div>

<style>
  div {
    position: relative;
    z-index: 5;
    flex: none;
    width: 1px;
    outline: none;
    background: var(--border);
    cursor: col-resize;
  }
  div::after {
    content: '';
    position: absolute;
    inset: 0 -4px 0 -2px;
  }
  div:is(:hover, :focus-visible) {
    background: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
</style>
