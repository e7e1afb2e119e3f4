<!-- @component What a link leads to: one file, several, or none. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { FilePosition } from '../../contract';
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import CodeLine from '../../kit/CodeLine.svelte';
  import PathLabel from '../../kit/PathLabel.svelte';
  import { describe } from '../../kit/shortcut';
  import Spinner from '../../kit/Spinner.svelte';
  import { copyPath, positionOf } from './open';
  import { destinationOf, tooltip, type Lookup } from './tooltip.svelte';
  import { describeTrace, previewPath } from './trace';

  /** The core gives no more. */
  const MOST_MATCHES = 10;

  const props: { lookup: Lookup } = $props();
  const lookup = untrack(() => props.lookup);

  const { resolution, matches } = $derived(lookup);
  const only = $derived(matches.length === 1 ? matches[0] : undefined);
  const snippet = new Resource(async () => {
    if (!only) return null;
    const { session } = lookup.link;
    return call('preview_snippet', {
      session,
      path: previewPath(only.relativePath, only.trace),
      position: positionOf(only),
    });
  });

  function written({ line, column, endLine }: FilePosition): string {
    const end = endLine && endLine !== line ? `-${endLine}` : '';
    return line ? `:${line}${column ? `:${column}` : ''}${end}` : '';
  }
</script>

{#if !resolution}
  <p class="muted"><Spinner /> Resolving…</p>
{:else if resolution.status === 'error'}
  {const { code, message, path } = $derived(resolution.error)}
  <p class={{ muted: code === 'NOT_FOUND' }}>
    {message}
    {#if path}<button class="button" onclick={() => copyPath(path)}>Copy path</button>{/if}
  </p>
  <footer class="mono">{path ?? lookup.link.reference.path.slice(0, 400)}</footer>
{:else if only}
  <p class="mono selectable">{only.absolutePath}{written(only)}</p>
  {#if only.trace}<p class="muted trace">{describeTrace(only.trace)}</p>{/if}
  {#if snippet.value}
    {const { line: first, endLine: last } = $derived(snippet.value.target)}
    <div class="lines-around code" style:--digits={String((first ?? 1) + 3).length}>
      {#each snippet.value.lines as line (line.number)}
        {const marked = $derived(!!first && line.number >= first && line.number <= (last ?? first))}
        <CodeLine number={line.number} {line} {marked} />
      {/each}
    </div>
  {/if}
  {const opens = $derived(only.trace?.type === 'gone' ? '' : ` · ${describe('Mod')}+click to open`)}
  <footer>{snippet.failure ?? `Click to preview${opens}`}</footer>
{:else}
  <p class="muted">
    {matches.length < MOST_MATCHES
      ? `${matches.length} files match`
      : `The ${MOST_MATCHES} nearest matches`}
  </p>
  <div role="listbox" aria-label="Matching files">
    {#each matches as match, index (match.absolutePath)}
      <!-- The focus stays on the link, whose keys move through the list. -->
      <!-- svelte-ignore a11y_click_events_have_key_events -->
      <div
        role="option"
        tabindex="-1"
        aria-selected={index === lookup.chosen}
        onpointermove={() => (lookup.chosen = index)}
        onclick={(event) => tooltip.pick(index, destinationOf(event))}
        {@attach (row) => {
          if (index === lookup.chosen) row.scrollIntoView({ block: 'nearest' });
        }}
      >
        <PathLabel path={match.relativePath + written(match)} title={match.absolutePath} />
      </div>
    {/each}
  </div>
  <footer>↑↓ and Enter to choose · {describe('Mod')}+click to open</footer>
{/if}

<style>
  p {
    display: flex;
    gap: var(--s2);
    align-items: center;
    padding: 6px var(--s3);
  }
  .trace {
    padding-top: 0;
  }
  button {
    height: 24px;
    margin-left: auto;
  }
  .lines-around {
    padding-block: var(--s1);
    overflow: hidden;
  }
  .lines-around,
  footer {
    border-top: 1px solid var(--border);
  }
  footer {
    padding: var(--s1) var(--s3);
    color: var(--muted);
    font-size: var(--text-small);
    overflow-wrap: anywhere;
  }
  [role='listbox'] {
    padding: 0 var(--s1) var(--s1);
  }
  [role='option'] {
    padding: 3px var(--s2);
    border-radius: var(--radius-small);
    outline: none;
    cursor: pointer;
  }
  [aria-selected='true'] {
    background: var(--selected);
  }
</style>
