<!-- @component Finds text in the previewed file, and steps through the matches. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { PreviewPath } from '../../contract';
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import MatchButtons from '../../kit/MatchButtons.svelte';
  import { isComposing } from '../../kit/shortcut';

  interface Props {
    session: number;
    path: PreviewPath;
    version: string;
    query: string;
    /** The search starts here. */
    fromLine: number;
    /** Told the line of the current match, and which of that line's matches it is. */
    onmatch: (line: number, nth: number) => void;
    onclose: () => void;
  }

  let { session, path, version, query = $bindable(), fromLine, onmatch, onclose }: Props = $props();
  let input: HTMLInputElement;
  let index = $state(0);
  let start = untrack(() => fromLine);

  const found = new Resource(
    () => call('find_in_file', { session, path, query }),
    () => version,
  );
  const lines = $derived(found.value?.lines ?? []);
  const total = $derived(`${lines.length.toLocaleString('en')}${found.value?.isCut ? '+' : ''}`);

  $effect(() => {
    const next = lines.findIndex((line) => line >= start);
    untrack(() => go(Math.max(0, next)));
  });

  function go(wanted: number) {
    index = lines.length && (wanted + lines.length) % lines.length;
    const line = lines[index];
    if (line !== undefined) onmatch(line, index - lines.indexOf(line));
  }

  /** Only a step moves the start, so that typing a query never loses the place. */
  function move(by: number) {
    go(index + by);
    start = lines[index] ?? start;
  }

  export function focus(): void {
    input.focus();
    input.select();
  }

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    if (event.key === 'Enter') move(event.shiftKey ? -1 : 1);
    else if (event.key === 'Escape') onclose();
    else return;
    event.preventDefault();
  }
</script>

<div role="search">
  <input
    class="input"
    aria-label="Find in file"
    placeholder="Find"
    spellcheck="false"
    bind:this={input}
    bind:value={query}
    {onkeydown}
  />
  <small class={found.failure ? 'failure' : 'muted'} role="status">
    {found.failure ?? (lines.length ? `${index + 1} of ${total}` : query && 'No matches')}
  </small>
  <MatchButtons count={lines.length} onstep={move} {onclose} />
</div>

<style>
  div {
    display: flex;
    gap: 2px;
    align-items: center;
    padding: var(--s1) var(--s2);
    border-bottom: 1px solid var(--border);
  }
  input {
    flex: 1;
  }
  small {
    padding-inline: 6px;
    font-variant-numeric: tabular-nums;
  }
</style>
