<!-- @component Follows the selection in the transcript, and offers to quote it. -->
<script lang="ts">
  import { TextQuote } from 'lucide';
  import { hintFor } from '../../core/actions/registry';
  import { onEscape } from '../../core/escape';
  import Icon from '../../kit/Icon.svelte';
  import { passage, quote } from './passage.svelte';

  /** The room that the button needs. */
  const [WIDTH, HEIGHT] = [84, 34];

  let isDragging = $state(false);
  let place = $state.raw<{ left: number; top: number }>();

  const log = () => document.querySelector('[role=log]');
  const isShown = $derived(!!place && !isDragging);

  function follow() {
    if (document.querySelector('dialog')) return;
    const selection = getSelection();
    const range = selection?.type === 'Range' ? selection.getRangeAt(0) : undefined;
    const isPassage = range && !range.collapsed && log()?.contains(range.commonAncestorContainer);
    passage.range = isPassage ? range.cloneRange() : undefined;
    locate();
  }

  /** Under the last line of the selection that is in view, and clear of the text. */
  function locate() {
    if (!passage.range || isDragging) return void (place = undefined);
    const view = log()?.getBoundingClientRect();
    const line = [...passage.range.getClientRects()].findLast(
      ({ top, bottom, width }) => view && width > 0 && bottom > view.top && top < view.bottom,
    );
    place = view &&
      line && {
        left: Math.max(view.left, Math.min(line.right - WIDTH / 2, view.right - WIDTH)),
        top: Math.min(line.bottom + 6, view.bottom - HEIGHT),
      };
  }

  function drag(isOn: boolean) {
    isDragging = isOn;
    locate();
  }

  $effect(() => {
    if (isShown) return onEscape(() => (getSelection()?.removeAllRanges(), follow()));
  });
</script>

<svelte:document
  onselectionchange={follow}
  onpointerdown={({ button, target }) =>
    button === 0 && log()?.contains(target as Node) && drag(true)}
  onpointerup={() => drag(false)}
  onpointercancel={() => drag(false)}
  onscrollcapture={locate}
/>
<svelte:window onresize={locate} />

{#if place && isShown}
  <aside aria-label="Selection" style:left="{place.left}px" style:top="{place.top}px">
    <button
      class="button"
      aria-label="Quote"
      title={hintFor(quote)}
      onmousedown={(event) => event.preventDefault()}
      onclick={() => quote.run({})}
    >
      <Icon icon={TextQuote} size={13} /> Quote
    </button>
  </aside>
{/if}

<style>
  aside {
    position: fixed;
    z-index: 10;
  }
  button {
    height: 26px;
    padding-inline: var(--s2);
    box-shadow: var(--shadow);
    font-size: var(--text-small);
  }
</style>
