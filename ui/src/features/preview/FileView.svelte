<!-- @component One file, for the component's whole life: key it by `target`. -->
<script lang="ts">
  import { BookOpen, Ellipsis, Search, SquareArrowOutUpRight } from 'lucide';
  import { untrack } from 'svelte';
  import type { DiskChanges } from '../../contract';
  import { shortcutOf } from '../../core/actions/bindings.svelte';
  import { call } from '../../core/bridge';
  import { onDiskChange } from '../../core/disk';
  import { setPreview, type PreviewTarget } from '../../core/panes/preview';
  import { Resource } from '../../core/resource.svelte';
  import EmptyState from '../../kit/EmptyState.svelte';
  import IconButton from '../../kit/IconButton.svelte';
  import { openMenu } from '../../kit/menu.svelte';
  import PathLabel from '../../kit/PathLabel.svelte';
  import { matches } from '../../kit/shortcut';
  import Spinner from '../../kit/Spinner.svelte';
  import ToggleButton from '../../kit/ToggleButton.svelte';
  import { fileMenu, openInEditor, positionOf } from '../links/open';
  import { describeTrace, previewPath } from '../links/trace';
  import OtherView from './OtherView.svelte';
  import RenderedView from './RenderedView.svelte';
  import TextView from './TextView.svelte';

  const props: { target: PreviewTarget } = $props();
  const { session, path, trace, ...place } = untrack(() => props.target);
  const source = previewPath(path, trace);
  const isEarlier = trace?.type === 'gone';

  let changeCount = $state(0);
  let rendered = $state(false);
  let textView = $state<TextView>();

  const file = new Resource(
    () => call('preview_file', { session, path: source, position: positionOf(place) }),
    () => changeCount,
  );
  const content = $derived(file.value?.content);
  const shownPath = $derived(file.value?.relativePath ?? path);

  function isTouchedBy({ paths, folders }: DiskChanges): boolean {
    const holds = (changed: string) =>
      [shownPath, path].some((it) => `${it}/`.startsWith(`${changed}/`));
    return paths.some(holds) || folders.includes(shownPath);
  }

  $effect(() => onDiskChange((changes) => (!changes || isTouchedBy(changes)) && changeCount++));

  const line = () => textView?.markedLine() ?? place.line;

  function showMenu(button: Element) {
    if (file.value) openMenu(button, fileMenu(session, { ...file.value, line: line() }));
  }

  function onkeydown(event: KeyboardEvent) {
    if (!textView || !matches(shortcutOf('search.find'), event)) return;
    event.preventDefault();
    textView.find();
  }
</script>

<div role="presentation" {onkeydown}>
  <header>
    <PathLabel path={shownPath || '.'} title={file.value?.absolutePath} />
    {#if content?.type === 'text'}
      {#if !rendered}<IconButton
          name="Find in file"
          icon={Search}
          onclick={() => textView?.find()}
        />{/if}
      {#if content.isMarkdown && !isEarlier}
        <ToggleButton name="Render markdown" icon={BookOpen} bind:pressed={rendered} />
      {/if}
    {/if}
    {#if content && content.type !== 'deleted' && !isEarlier}
      <IconButton
        name="Open in editor"
        icon={SquareArrowOutUpRight}
        onclick={() => openInEditor(session, path, line())}
      />
      <IconButton
        name="More actions for this file"
        icon={Ellipsis}
        onclick={(event) => showMenu(event.currentTarget)}
      />
    {/if}
  </header>
  {#if trace}
    <p class="muted trace" role="status">
      {describeTrace(trace)}
      {#if trace.type === 'gone' && trace.what === 'line'}
        <button class="button" onclick={() => setPreview(session, path)}>Show today's file</button>
      {/if}
    </p>
  {/if}
  {#if file.failure}
    <EmptyState title="This file cannot be shown">{file.failure}</EmptyState>
  {:else if !content}
    <p role="status" aria-label="Loading"><Spinner /></p>
  {:else if content.type !== 'text'}
    <OtherView {session} {path} {content} />
  {:else if rendered}
    <RenderedView {session} path={shownPath} version={content.screen.version} />
  {:else}
    <TextView bind:this={textView} {session} {path} {source} {content} />
  {/if}
</div>

<style>
  div {
    display: contents;
  }
  header {
    display: flex;
    flex: none;
    gap: 2px;
    align-items: center;
    height: 32px;
    padding: 0 var(--s2) 0 var(--s3);
    border-bottom: 1px solid var(--border);
  }
  .trace {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s1) var(--s2);
    align-items: center;
    justify-content: space-between;
    padding: var(--s1) var(--s2) var(--s1) var(--s3);
    border-bottom: 1px solid var(--border);
    background: var(--inset);
  }
  p:not(.trace) {
    margin: auto;
    color: var(--muted);
  }
</style>
