<!-- @component A file's heading in the list of diffs. -->
<script lang="ts">
  import { ChevronDown, ChevronRight, Undo2 } from 'lucide';
  import Icon from '../../kit/Icon.svelte';
  import FileSummary from '../diff/FileSummary.svelte';
  import { hasDiff } from '../diff/words';
  import UndoButton from '../undo/UndoButton.svelte';
  import type { Section } from './layout';
  import type { Review } from './review.svelte';

  let { review, section }: { review: Review; section: Section } = $props();

  const file = $derived(section.file);
  const open = $derived(section.shape !== undefined);
  const block = $derived(review.list?.patchesOnly ? null : review.list?.turn);
  const paths = $derived([file.path, file.renamedFrom ?? []].flat());
</script>

<header>
  <button
    class="toggle"
    aria-label="Show the diff of {file.path}"
    aria-expanded={hasDiff(file) ? open : undefined}
    onclick={() => review.setOpen([file], !open)}
  >
    <span class="muted" style:visibility={hasDiff(file) ? undefined : 'hidden'}>
      <Icon icon={open ? ChevronDown : ChevronRight} size={12} />
    </span>
  </button>
  <FileSummary {file} linkIn={review.session} />
  {#if block && !file.notRestorable}
    <UndoButton
      session={review.session}
      target={{ type: 'files', block, paths }}
      name="Undo file"
      compact
    >
      <Icon icon={Undo2} size={13} />
    </UndoButton>
  {/if}
</header>

<style>
  header {
    position: relative;
    display: flex;
    gap: 6px;
    align-items: center;
    /* With the gap above it, two rows of the list. */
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
  header :global(:is([data-file-link], button:not(.toggle))) {
    position: relative;
  }
</style>
