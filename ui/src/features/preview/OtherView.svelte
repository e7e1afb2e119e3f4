<!-- @component Whatever is not text: an image, a folder, or the reason that nothing is shown. -->
<script lang="ts">
  import { File, Folder } from 'lucide';
  import type { Preview } from '../../contract';
  import { setPreview } from '../../core/panes/preview';
  import EmptyState from '../../kit/EmptyState.svelte';
  import Icon from '../../kit/Icon.svelte';
  import VirtualList from '../../kit/VirtualList.svelte';
  import { sizeOf } from '../../kit/words';

  interface Props {
    session: number;
    path: string;
    content: Exclude<Preview, { type: 'text' }>;
  }

  let { session, path, content }: Props = $props();
  let width = $state(0);
  let height = $state(0);
  let undecodable = $state<string>();
</script>

{#if content.type === 'image'}
  {const url = $derived(content.dataUrl)}
  {#if undecodable === url}
    <EmptyState title="This image cannot be shown">
      It is damaged, or of another format. Try it in another program.
    </EmptyState>
  {:else}
    <figure>
      <img
        src={url}
        alt={path}
        bind:naturalWidth={width}
        bind:naturalHeight={height}
        onerror={() => (undecodable = url)}
      />
      <figcaption class="muted">{width} × {height} · {sizeOf(content.bytes)}</figcaption>
    </figure>
  {/if}
{:else if content.type === 'folder'}
  {const entries = $derived(content.entries)}
  {#if entries.length === 0}
    <EmptyState title="This folder is empty">Files will be listed as they appear.</EmptyState>
  {:else}
    <VirtualList style="flex: 1" count={entries.length} rowHeight={26}>
      {#snippet row(index)}
        {const entry = $derived(entries[index])}
        {#if entry}
          <button
            class={{ muted: entry.isIgnored }}
            onclick={() => setPreview(session, entry.path)}
          >
            <Icon icon={entry.isFolder ? Folder : File} />
            <span class="truncate">{entry.name}</span>
          </button>
        {/if}
      {/snippet}
    </VirtualList>
  {/if}
{:else if content.type === 'binary'}
  <EmptyState title="This is a binary file">
    It holds {sizeOf(content.bytes)}, and no text.
  </EmptyState>
{:else if content.type === 'tooLarge'}
  <EmptyState title="This file is too large to preview">
    It holds {sizeOf(content.bytes)}, and the limit is {sizeOf(content.limit)}. Open it in your
    editor.
  </EmptyState>
{:else if content.type === 'special'}
  <EmptyState title="This is not a regular file">
    A pipe, a socket or a device is never read.
  </EmptyState>
{:else}
  <EmptyState title="This file was deleted">It will show here again if it comes back.</EmptyState>
{/if}

<style>
  figure {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: var(--s3);
    align-items: center;
    justify-content: center;
    min-height: 0;
    padding: var(--s4);
  }
  img {
    max-width: 100%;
    min-height: 0;
    background: repeating-conic-gradient(var(--selected) 0 25%, transparent 0 50%) 0 0 / 16px 16px;
    object-fit: contain;
  }
  button {
    display: flex;
    gap: var(--s2);
    align-items: center;
    width: 100%;
    padding: 0 var(--s3);
    outline-offset: -2px;
  }
  button:hover {
    background: var(--hover);
  }
</style>
