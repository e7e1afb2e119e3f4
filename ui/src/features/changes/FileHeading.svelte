<!-- @component A file's heading in the list of diffs. -->
<script lang="ts">
  import { ChevronDown, ChevronRight, Redo2, Undo2 } from 'lucide';
  import Icon from '../../kit/Icon.svelte';
  import FileSummary from '../diff/FileSummary.svelte';
  import { hasDiff, isImage } from '../diff/words';
  import UndoButton from '../undo/UndoButton.svelte';
  import type { Section } from './layout';
  import type { Review } from './review.svelte';

  let { review, section }: { review: Review; section: Section } = $props();

  const file = $derived(section.file);
  const open = $derived(section.isOpen);
  const opens = $derived(hasDiff(file) || isImage(file));
  const isUndone = $derived(review.isUndone(file));
  const reversal = $derived(review.reversal(file));
</script>

<header>
  <button
    class="toggle"
    aria-label="Show the diff of {file.path}"
    aria-expanded={opens ? open : undefined}
    onclick={() => review.setOpen([file], !open)}
  >
    <span class="muted" style:visibility={opens ? undefined : 'hidden'}>
      <Icon icon={open ? ChevronDown : ChevronRight} size={12} />
    </span>
  </button>
  <FileSummary {file} linkIn={review.session} />
  {#if isUndone}<b>Undone</b>{/if}
  {#if reversal}
    {const { target, verb } = $derived(reversal)}
    <UndoButton session={review.session} {target} {verb} name="{verb} file" compact>
      <Icon icon={isUndone ? Redo2 : Undo2} size={13} />
    </UndoButton>
  {/if}
  <label title="Viewed (v)">
    <input
      type="checkbox"
      aria-label="Viewed {file.path}"
      bind:checked={() => review.viewed.has(file.path), (on) => review.setViewed(file, on)}
    />
    <small class="muted">Viewed</small>
  </label>
</header>

<style>
  header {
    position: relative;
    display: flex;
    gap: 6px;
    align-items: center;
    height: calc(2 * var(--code-row) - 4px);
    padding-inline: var(--s2);
    border-block: 1px solid var(--border);
    background: var(--inset);
  }
  /* A button cannot hold the link, so it lies under the whole heading instead. */
  .toggle::after {
    content: '';
    position: absolute;
    inset: 0;
  }
  header :global(:is([data-file-link], button:not(.toggle), label)) {
    position: relative;
  }
  b {
    color: var(--yellow);
    font-size: 11px;
    font-weight: 600;
  }
  label {
    display: flex;
    gap: 6px;
    align-items: center;
    height: 100%;
    padding-inline: var(--s1);
  }
  @container (width < 560px) {
    small {
      display: none;
    }
  }
</style>
