<!-- @component One session's tree, for the component's whole life, above its preview. -->
<script lang="ts">
  import { Eye, LocateFixed } from 'lucide';
  import { untrack } from 'svelte';
  import { call } from '../../core/bridge';
  import { onDiskChange } from '../../core/disk';
  import { previewOf } from '../../core/panes/preview';
  import { Resource } from '../../core/resource.svelte';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import EmptyState from '../../kit/EmptyState.svelte';
  import { isComposing } from '../../kit/shortcut';
  import Spinner from '../../kit/Spinner.svelte';
  import ToggleButton from '../../kit/ToggleButton.svelte';
  import Preview from '../preview/Preview.svelte';
  import FileTree from './FileTree.svelte';
  import { Follower, following } from './follow.svelte';
  import { showIgnored, Tree } from './tree.svelte';

  const props: { session: number } = $props();
  const session = untrack(() => props.session);

  const tree = new Tree(session);
  const follower = new Follower(session);
  let filter = $state('');
  let view = $state<FileTree>();
  let diskChanges = $state(0);
  /** Says why the tree may lag behind the disk. */
  let warning = $state<string | null>();

  const query = $derived(filter.trim());
  const matches = new Resource(
    async () => (query ? call('filter_files', { session, query }) : undefined),
    () => diskChanges,
  );
  const found = $derived(query ? matches.value?.files : undefined);
  const rows = $derived(
    found?.map((file) => ({ ...file, name: file.path, isIgnored: false, level: 1 })) ?? tree.rows,
  );
  const selected = $derived(previewOf(session)?.path);
  const failure = $derived(tree.failure ?? matches.failure);
  const isRunning = $derived(Boolean(sessions.byId.get(session)?.turnStartedAt));

  $effect(() => {
    void showIgnored.value;
    untrack(() => tree.refresh());
  });
  $effect(() =>
    onDiskChange((changes) => {
      tree.refresh(changes);
      warning = changes ? changes.status.warning : warning;
      diskChanges++;
    }),
  );
  $effect(() => {
    if (selected && !selected.startsWith('/')) untrack(() => tree.reveal(selected));
  });

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    if (event.key === 'ArrowDown' || event.key === 'Enter') view?.enter(event.key === 'Enter');
    else if (event.key === 'Escape' && filter) filter = '';
    else return;
    event.preventDefault();
  }
</script>

<div class="bar">
  <input
    class="input"
    aria-label="Filter files"
    placeholder="Filter files"
    spellcheck="false"
    bind:value={filter}
    {onkeydown}
  />
  {#if follower.isPaused && isRunning}
    <button class="button quiet" onclick={() => follower.resume()}>Resume following</button>
  {/if}
  <ToggleButton
    name="Follow the agent"
    icon={LocateFixed}
    bind:pressed={
      () => following.value && !follower.isPaused,
      (on) => ((following.value = on), follower.resume())
    }
  />
  <ToggleButton name="Show ignored files" icon={Eye} bind:pressed={showIgnored.value} />
</div>
{#if warning}<small class="muted" role="status">{warning}</small>{/if}

<div class={['tree', { shares: selected }]}>
  {#if failure}
    <EmptyState title="This folder cannot be listed">{failure}</EmptyState>
  {:else if !tree.isLoaded}
    <EmptyState title="Reading the folder…"><Spinner /></EmptyState>
  {:else if rows.length === 0}
    <EmptyState title={query ? 'No file matches' : 'This folder is empty'}>
      {query ? 'Try fewer letters.' : 'Files show here as soon as they are written.'}
    </EmptyState>
  {:else}
    <FileTree bind:this={view} {tree} {rows} {selected} onunfilter={() => (filter = '')} />
  {/if}
</div>
{#if selected}<Preview />{/if}

<style>
  .bar {
    background: none;
  }
  input {
    flex: 1;
    height: 26px;
  }
  small {
    padding: var(--s1) var(--s3);
  }
  .tree {
    display: flex;
    flex: 1;
    min-height: 0;
    overflow: hidden;
  }
  .shares {
    flex: 0 0 30vh;
    border-bottom: 1px solid var(--border);
  }
</style>
