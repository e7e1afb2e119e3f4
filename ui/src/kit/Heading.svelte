<!--
@component The first line of a block: an icon, a title, and facts at the right.
With `ontoggle` it is the button that unfolds the rest.
-->
<script lang="ts">
  import { ChevronDown, ChevronRight, type IconNode } from 'lucide';
  import type { Snippet } from 'svelte';
  import type { BlockState } from '../contract';
  import Icon from './Icon.svelte';
  import Spinner from './Spinner.svelte';

  interface Props {
    icon: IconNode;
    /** Shown in words where it is out of the ordinary, and as a spinner while running. */
    state?: BlockState;
    open?: boolean;
    ontoggle?: () => void;
    /** For a title with a link, which no button may hold: the arrow is the button, by this name. */
    toggleLabel?: string;
    children: Snippet;
    facts?: Snippet;
  }

  let { icon, state, open, ontoggle, toggleLabel, children, facts }: Props = $props();

  const WORDS: Partial<Record<BlockState, string>> = {
    failed: 'Failed',
    declined: 'Declined',
    interrupted: 'Interrupted',
  };

  /** All of the line toggles, except another button on it, or a drag that selects its text. */
  function onclick({ target, currentTarget }: MouseEvent) {
    const button = (target as Element).closest('button');
    const selection = getSelection();
    const selects =
      selection?.type === 'Range' && (currentTarget as Node).contains(selection.anchorNode);
    if (button ? button.hasAttribute('aria-expanded') : !selects) ontoggle?.();
  }
</script>

{#snippet arrow()}<Icon icon={open ? ChevronDown : ChevronRight} size={12} />{/snippet}

{#snippet line()}
  <span class="icon">
    {#if state === 'running'}<Spinner />{:else}<Icon {icon} />{/if}
  </span>
  <span class="title">{@render children()}</span>
  <small>
    {#if state && WORDS[state]}<span class={{ failure: state === 'failed' }}>
        {WORDS[state]}
      </span>{/if}
    {@render facts?.()}
    {#if toggleLabel}
      <button aria-label={toggleLabel} aria-expanded={open}>{@render arrow()}</button>
    {:else if ontoggle}{@render arrow()}{/if}
  </small>
{/snippet}

{#if toggleLabel}
  <div class="heading toggles" role="presentation" {onclick}>
    {@render line()}
  </div>
{:else if ontoggle}
  <button class="heading toggles" aria-expanded={open} onclick={ontoggle}>{@render line()}</button>
{:else}
  <div class="heading">{@render line()}</div>
{/if}

<style>
  .heading {
    display: flex;
    gap: var(--s2);
    align-items: start;
    width: 100%;
    padding: var(--heading-padding, 5px 10px);
    border-radius: var(--s1);
    line-height: 20px;
    outline-offset: -2px;
  }
  .toggles:hover {
    background: var(--hover);
  }
  .toggles .title {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .icon {
    padding-top: 3px;
    color: var(--tone);
  }
  .title {
    flex: 1;
    min-width: 0;
  }
  small {
    display: flex;
    gap: var(--s2);
    align-items: center;
    height: 20px;
    color: var(--muted);
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
</style>
