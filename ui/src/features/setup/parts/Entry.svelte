<!-- @component One thing in a list. With `details`, its name opens them. -->
<script lang="ts">
  import { ChevronDown, ChevronRight } from 'lucide';
  import type { Snippet } from 'svelte';
  import Icon from '../../../kit/Icon.svelte';
  import Revealed from '../../../kit/Revealed.svelte';

  interface Props {
    name: string;
    /** Sets the name as code, whole. */
    isCode?: boolean;
    /** A line under the name. */
    summary?: string | null;
    isOff?: boolean;
    /** Its state and its controls. */
    end?: Snippet;
    /** What always shows under it. */
    children?: Snippet;
    details?: Snippet;
  }

  let { name, isCode, summary, isOff, end, children, details }: Props = $props();
  let isOpen = $state(false);
</script>

{#snippet words()}
  <span class="words">
    <span class={[isCode ? 'mono verbatim' : 'name truncate', { muted: isOff }]}>
      <Revealed text={name} />
    </span>
    {#if summary}<small class={['muted', { truncate: !isOpen }]}>{summary}</small>{/if}
  </span>
{/snippet}

<li data-entry={name} class={{ opens: details }}>
  <div class="line">
    {#if details}
      <button class="title" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)}>
        <span class="chevron muted"><Icon icon={isOpen ? ChevronDown : ChevronRight} /></span>
        {@render words()}
      </button>
    {:else}<div class="title selectable">{@render words()}</div>{/if}
    {@render end?.()}
  </div>
  <div class="under selectable">
    {@render children?.()}
    {#if isOpen}{@render details?.()}{/if}
  </div>
</li>

<style>
  li {
    padding: 6px var(--s3);
  }
  li:not(:first-child) {
    border-top: 1px solid var(--border);
  }
  .line {
    display: flex;
    gap: var(--s2);
    align-items: center;
    min-height: var(--control);
  }
  .title {
    display: flex;
    flex: 1;
    gap: 6px;
    min-width: 0;
    border-radius: var(--radius-small);
  }
  .chevron {
    padding-top: 3px;
  }
  .words {
    display: grid;
    flex: 1;
    overflow-wrap: anywhere;
  }
  .name {
    font-weight: 500;
  }
  .under {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }
  .under:has(:global(*)) {
    padding-block: var(--s1) 6px;
  }
  .opens .under {
    padding-left: 20px;
  }
</style>
