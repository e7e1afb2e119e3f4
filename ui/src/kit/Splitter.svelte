<!-- @component The handle that resizes the pane on its `side`, by pointer or arrow keys. -->
<script lang="ts">
  interface Props {
    label: string;
    side: 'left' | 'right' | 'bottom';
    size: number;
    min: number;
    max: number;
    onresize: (size: number) => void;
  }

  let { label, side, size, min, max, onresize }: Props = $props();
  let grab: { at: number; size: number } | undefined;

  const STEP = 16;
  const isLevel = $derived(side === 'bottom');
  const along = (event: PointerEvent) => (isLevel ? event.clientY : event.clientX);

  function move(from: number, distance: number) {
    const wanted = from + (side === 'left' ? distance : -distance);
    onresize(Math.round(Math.max(min, Math.min(max, wanted))));
  }

  function onpointerdown(event: PointerEvent & { currentTarget: Element }) {
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    grab = { at: along(event), size };
  }

  function onkeydown(event: KeyboardEvent) {
    const [back, on] = isLevel ? ['ArrowUp', 'ArrowDown'] : ['ArrowLeft', 'ArrowRight'];
    const distance = { [back]: -STEP, [on]: STEP }[event.key];
    if (distance) move(size, distance);
  }
</script>

<!-- A separator that takes the focus is a widget, which Svelte's check does not know. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  role="separator"
  tabindex="0"
  aria-label={label}
  aria-orientation={isLevel ? 'horizontal' : 'vertical'}
  aria-valuenow={size}
  aria-valuemin={min}
  aria-valuemax={max}
  {onkeydown}
  {onpointerdown}
  onpointermove={(event) => grab && move(grab.size, along(event) - grab.at)}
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
  [aria-orientation='horizontal'] {
    width: auto;
    height: 1px;
    cursor: row-resize;
  }
  [aria-orientation='horizontal']::after {
    inset: -3px 0;
  }
  div:is(:hover, :focus-visible) {
    background: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
</style>
