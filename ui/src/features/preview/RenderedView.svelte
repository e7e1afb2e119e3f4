<!-- @component A markdown file as a document. Its links start from its own folder. -->
<script lang="ts">
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import EmptyState from '../../kit/EmptyState.svelte';
  import { showMarkdown } from '../embeds/show';

  let { session, path, version }: { session: number; path: string; version: string } = $props();

  const blocks = new Resource(
    () => call('preview_markdown', { session, path }),
    () => version,
  );
  const cwd = $derived(path.slice(0, path.lastIndexOf('/') + 1));
</script>

{#if blocks.failure}
  <EmptyState title="This file cannot be rendered">{blocks.failure}</EmptyState>
{:else}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <article
    class="markdown selectable"
    tabindex="0"
    {@attach showMarkdown(blocks.value ?? [], { session, cwd })}
  ></article>
{/if}

<style>
  article {
    flex: 1;
    padding: 0 var(--s4) var(--s5);
    overflow: auto;
    outline-offset: -2px;
  }
  /* Nothing here has a Copy button to leave room for. */
  article :global(pre:not([data-language])::before) {
    height: var(--s2);
  }
</style>
