<!-- @component The files of a review, to filter, go to and tick off. -->
<script lang="ts">
  import { MessageSquare } from 'lucide';
  import { tick, untrack } from 'svelte';
  import Icon from '../../kit/Icon.svelte';
  import Revealed from '../../kit/Revealed.svelte';
  import VirtualList from '../../kit/VirtualList.svelte';
  import { counted } from '../../kit/words';
  import KindMark from '../diff/KindMark.svelte';
  import type { Notes } from './notes.svelte';
  import type { Review } from './review.svelte';
  import { changesView } from './view.svelte';

  let { review, notes }: { review: Review; notes: Notes } = $props();

  const folderOf = (path: string) => path.slice(0, path.lastIndexOf('/') + 1);

  let list: VirtualList;
  let element: HTMLElement;
  const total = $derived(review.list?.files.length ?? 0);
  const current = $derived(review.sections.findIndex(({ file }) => file.path === review.current));
  /** Each file's index, after the name of its folder where that changes. */
  const rows = $derived(
    review.sections.flatMap(({ file }, index, all) => {
      const folder = folderOf(file.path);
      return folder && folder !== folderOf(all[index - 1]?.file.path ?? '')
        ? [folder, index]
        : [index];
    }),
  );

  $effect(() => {
    const index = current;
    if (index >= 0) untrack(() => list.reveal(rows.indexOf(index)));
  });

  function goTo(index: number) {
    const path = review.sections[index]?.file.path;
    if (path !== undefined) review.current = changesView.path = path;
  }

  async function onkeydown(event: KeyboardEvent) {
    const inFilter = (event.target as Element).matches('[type=text]');
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by) goTo(Math.max(0, current + by));
    else if (inFilter && event.key === 'Enter') goTo(Math.max(0, current));
    else if (inFilter && event.key === 'Escape' && review.filter) review.filter = '';
    else return;
    event.preventDefault();
    await tick();
    if (event.key === 'Enter') changesView.diffs?.focus();
    else if (!inFilter) element.querySelector<HTMLElement>('[aria-current]')?.focus();
  }
</script>

<!-- The keys are those of the field and the buttons inside. -->
<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<nav aria-label="Changed files" bind:this={element} {onkeydown}>
  <input
    class="input"
    type="text"
    aria-label="Filter changed files"
    placeholder="Filter files"
    spellcheck="false"
    bind:value={review.filter}
  />
  <VirtualList bind:this={list} class="files" count={rows.length} rowHeight={24}>
    {#snippet row(at)}
      {const index = $derived(rows[at] ?? '')}
      {const file = $derived(typeof index === 'number' && review.sections[index]?.file)}
      {#if typeof index === 'string'}
        <small class="folder muted truncate" title={index}>
          <bdi dir="ltr"><Revealed text={index.slice(0, -1)} /></bdi>
        </small>
      {:else if file}
        {const cut = $derived(folderOf(file.path).length)}
        {const isViewed = $derived(review.viewed.has(file.path))}
        {const noted = $derived(
          notes.all.get(file.path)?.filter((it) => it.comment ?? it.finding).length,
        )}
        {const tabindex = $derived(index === Math.max(0, current) ? 0 : -1)}
        <div class={['file', { current: index === current, muted: isViewed, nested: cut }]}>
          <button
            {tabindex}
            title={file.path}
            aria-current={index === current || undefined}
            onclick={() => goTo(index)}
          >
            <KindMark kind={file.kind} />
            <span class="name truncate"><Revealed text={file.path.slice(cut)} /></span>
            {#if noted}
              <small class="notes" title="Comments and findings">
                <Icon icon={MessageSquare} size={11} />{noted}
              </small>
            {/if}
          </button>
          <input
            type="checkbox"
            {tabindex}
            title="Viewed"
            aria-label="Viewed {file.path}"
            bind:checked={() => isViewed, (on) => review.setViewed(file, on)}
          />
        </div>
      {/if}
    {/snippet}
  </VirtualList>
  <small class="progress muted" style:--done="{(100 * review.viewed.size) / (total || 1)}%">
    {review.viewed.size.toLocaleString('en')} of {counted(total, 'file')} viewed
  </small>
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    max-height: min(270px, 42%);
    border-bottom: 1px solid var(--border);
    background: var(--panel);
  }
  @container review (width >= 640px) {
    nav {
      width: clamp(200px, 21%, 340px);
      max-height: none;
      border-right: 1px solid var(--border);
      border-bottom: 0;
    }
  }
  .input {
    flex: none;
    margin: var(--s2);
  }
  nav :global(.files) {
    flex: 1 1 auto;
  }
  .file,
  button,
  .notes {
    display: flex;
    gap: 6px;
    align-items: center;
  }
  .file {
    padding-right: var(--s2);
  }
  .file:hover {
    background: var(--hover);
  }
  .file.current {
    background: var(--selected);
  }
  button {
    flex: 1;
    min-width: 0;
    height: 100%;
    padding-left: var(--s2);
    outline-offset: -2px;
  }
  .nested button {
    padding-left: var(--s4);
  }
  .name {
    flex: 1;
  }
  /* A folder that is too long loses its start. */
  .folder {
    display: block;
    padding: 5px var(--s3) 0;
    direction: rtl;
    text-align: left;
  }
  .notes {
    gap: 3px;
    color: var(--accent);
  }
  .progress {
    padding: 6px var(--s3);
    background: linear-gradient(to right, var(--accent) var(--done), var(--border) 0) top / 100% 1px
      no-repeat;
  }
</style>
