<!-- @component A framed list of files, each with its details under its own name. -->
<script lang="ts" generics="File extends { path: string }">
  import { ChevronDown, ChevronRight } from 'lucide';
  import type { Snippet } from 'svelte';
  import { SvelteMap } from 'svelte/reactivity';
  import Icon from '../../kit/Icon.svelte';
  import Revealed from '../../kit/Revealed.svelte';
  import { counted } from '../../kit/words';

  interface Props {
    files: File[];
    /** It stays, so that the buttons under it do not move as the details come. */
    height: string;
    startsOpen: (file: File, index: number) => boolean;
    facts: Snippet<[File]>;
    details: Snippet<[File]>;
  }

  let { files, height, startsOpen, facts, details }: Props = $props();

  const STEP = 100;
  const toggled = new SvelteMap<string, boolean>();
  let limit = $state(STEP);
</script>

<div class="frame" role="group" aria-label="Files" style:height>
  {#each files.slice(0, limit) as file, index (file.path)}
    {const isOpen = $derived(toggled.get(file.path) ?? startsOpen(file, index))}
    <div class="file" data-path={file.path}>
      <div class="name">
        <button aria-expanded={isOpen} onclick={() => toggled.set(file.path, !isOpen)}>
          <Icon icon={isOpen ? ChevronDown : ChevronRight} size={12} />
          <code class="truncate" title={file.path}><Revealed text={file.path} /></code>
        </button>
        {@render facts(file)}
      </div>
      {#if isOpen}<div class="details">{@render details(file)}</div>{/if}
    </div>
  {/each}
  {#if files.length > limit}
    <button class="button quiet" onclick={() => (limit += 4 * STEP)}>
      Show more ({counted(files.length - limit, 'file')} left)
    </button>
  {/if}
</div>

<style>
  .frame {
    overflow: hidden auto;
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
    background: var(--page);
  }
  .name {
    position: sticky;
    z-index: 1;
    top: 0;
    display: flex;
    gap: var(--s2);
    align-items: center;
    height: 30px;
    padding-right: var(--s2);
    border-bottom: 1px solid var(--border);
    background: var(--inset);
    white-space: nowrap;
    --control: 22px;
    --text-ui: var(--text-small);
  }
  .name > button {
    display: flex;
    flex: 1;
    gap: 6px;
    align-items: center;
    align-self: stretch;
    min-width: 0;
    padding-left: var(--s2);
    outline-offset: -2px;
  }
  .details {
    border-bottom: 1px solid var(--border);
  }
</style>
