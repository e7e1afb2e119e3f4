<!-- @component A tab's frame: what it is about, its buttons, and its loading and failures. -->
<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';
  import EmptyState from '../../../kit/EmptyState.svelte';
  import Spinner from '../../../kit/Spinner.svelte';
  import type { Listing } from './listing.svelte';

  type Props = {
    listing: Listing<T>;
    about: string;
    buttons?: Snippet<[T]>;
    /** What may help, besides Retry, when it cannot be shown. */
    remedy?: Snippet;
    children: Snippet<[T]>;
  };
  let { listing, about, buttons, remedy, children }: Props = $props();

  const { value, failure } = $derived(listing.resource);
  const { work, outcome } = $derived(listing);
</script>

{#if failure}
  <EmptyState title="Codex cannot show this">
    <p class="selectable" role="alert">{failure}</p>
    <div class="buttons">
      <button class="button" onclick={listing.refresh}>Retry</button>
      {@render remedy?.()}
    </div>
  </EmptyState>
{:else if value === undefined}
  <p class="waiting buttons muted" role="status"><Spinner /> Asking Codex…</p>
{:else}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="page" tabindex="0">
    <div class="about">
      <p class="muted">{about}</p>
      {@render buttons?.(value)}
    </div>
    {@render children(value)}
  </div>
  {#if work.failure}
    <p class="footer failure selectable" role="alert">{work.failure}</p>
  {:else if work.doing ?? outcome}
    <p class="footer muted" role="status">{work.doing ?? outcome}</p>
  {/if}
{/if}

<style>
  .waiting {
    margin: auto;
  }
  .page {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: var(--s2);
    padding: var(--s3) var(--s4) var(--s4);
    overflow: hidden auto;
    outline-offset: -2px;
  }
  .page > :global(*) {
    flex: none;
  }
  .about {
    display: flex;
    gap: var(--s2);
    align-items: center;
    min-height: var(--control);
  }
  .about p {
    flex: 1;
  }
  .footer {
    padding: var(--s2) var(--s4);
    border-top: 1px solid var(--border);
  }
</style>
