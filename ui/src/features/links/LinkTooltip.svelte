<!-- @component Places the tooltip beside its link. -->
<script lang="ts">
  import { Lazy } from '../../kit/lazy.svelte';
  import { tooltip } from './tooltip.svelte';

  const ID = 'link-tooltip';
  const MARGIN = 8;
  const GAP = 3;
  const content = new Lazy(() => import('./TooltipContent.svelte'));

  function place(box: HTMLElement, link: HTMLElement) {
    const at = link.getBoundingClientRect();
    // Settled by the room that there is, so that it never changes sides as it fills.
    const isBelow = innerHeight - at.bottom > Math.min(300, at.top);
    box.style.left = `${Math.max(MARGIN, Math.min(at.left, innerWidth - box.offsetWidth - MARGIN))}px`;
    box.style.top = isBelow ? `${at.bottom + GAP}px` : '';
    box.style.bottom = isBelow ? '' : `${innerHeight - at.top + GAP}px`;
    box.style.maxHeight = `${(isBelow ? innerHeight - at.bottom : at.top) - MARGIN}px`;
  }

  /** Keeps the box by its link, for as long as that is in view. */
  function follow(box: HTMLElement) {
    const link = tooltip.lookup?.link.element;
    if (!link) return;
    // All that lies outside a modal dialog is covered by it.
    link.closest('dialog')?.append(box);
    const move = () => place(box, link);
    const resizes = new ResizeObserver(move);
    const sight = new IntersectionObserver((all) => all.at(-1)?.isIntersecting || tooltip.hide());
    move();
    resizes.observe(box);
    sight.observe(link);
    addEventListener('scroll', move, true);
    link.setAttribute('aria-describedby', ID);
    return () => {
      resizes.disconnect();
      sight.disconnect();
      removeEventListener('scroll', move, true);
      link.removeAttribute('aria-describedby');
    };
  }
</script>

<svelte:window onresize={() => tooltip.hide()} />

{#if tooltip.lookup && content.current}
  {#key tooltip.lookup}
    <div id={ID} class="floating" role="tooltip" data-link-tooltip {@attach follow}>
      <content.current.default lookup={tooltip.lookup} />
    </div>
  {/key}
{/if}

<style>
  div {
    --surface: var(--raised);
    position: fixed;
    z-index: 25;
    width: max-content;
    max-width: min(560px, 100vw - 16px);
    overflow: hidden auto;
  }
</style>
