<!-- @component A text file, with a marked range. Lines that the user marks become `@selection`. -->
<script lang="ts">
  import { onMount, tick, untrack } from 'svelte';
  import type { Preview, PreviewPath } from '../../contract';
  import { attempt } from '../../core/attempt';
  import CodeLine from '../../kit/CodeLine.svelte';
  import VirtualList from '../../kit/VirtualList.svelte';
  import { settings } from '../settings/settings.svelte';
  import FindBar from './FindBar.svelte';
  import { VisibleLines } from './lines.svelte';
  import { lineOf, selectedLines, type LineRange } from './selection';

  interface Props {
    session: number;
    path: string;
    source: PreviewPath;
    content: Extract<Preview, { type: 'text' }>;
  }

  let { session, path, source, content }: Props = $props();

  const SELECTION_DELAY_MS = 150;
  const { line, endLine } = untrack(() => content.target);
  const lines = untrack(() => new VisibleLines(session, source, content.screen));

  let frame: HTMLElement;
  let list: VirtualList;
  let findBar = $state<FindBar>();
  let isFinding = $state(false);
  let query = $state('');
  let match = $state.raw<{ line: number; nth: number }>();
  let rows = $state.raw({ from: 0, to: 0 });
  let mark = $state.raw<LineRange | undefined>(line ? [line, endLine ?? line] : undefined);
  let reporting: ReturnType<typeof setTimeout> | undefined;

  const version = $derived(content.screen.version);
  const sorted = ([a, b]: LineRange): LineRange => [Math.min(a, b), Math.max(a, b)];
  const [first, last] = $derived(sorted(mark ?? [0, 0]).map((it) => Math.min(it, lines.count)));

  $effect(() => {
    if (rows.to > 0) lines.want(rows.from, rows.to, isFinding ? query : '', version);
  });
  onMount(() => {
    if (line) centre(line, endLine ?? line);
    return () => lines.stop();
  });

  /** Shows a range in the middle, or from its start if it is too long for that. */
  function centre(from: number, to: number) {
    const fit = Math.floor(frame.clientHeight / settings.codeRow);
    const top = Math.max(0, from - 1 - Math.max(2, Math.floor((fit - (to - from)) / 2)));
    list.reveal(lines.count - 1);
    list.reveal(top);
  }

  export function markedLine(): number | undefined {
    return first || undefined;
  }

  export async function find(): Promise<void> {
    isFinding = true;
    await tick();
    findBar?.focus();
  }

  async function showMatch(line: number, nth: number) {
    match = { line, nth };
    centre(line, line);
    await tick();
    frame.querySelector('.current')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  const focusLines = () => frame.querySelector<HTMLElement>('[tabindex]')?.focus();

  function endFind() {
    isFinding = false;
    focusLines();
  }

  function select(range: LineRange) {
    mark = range;
    // The lines of an earlier version are not those that the agent would read.
    if (source !== path) return;
    const [start_line, end_line] = sorted(range);
    const selection = { session, path, start_line, end_line };
    clearTimeout(reporting);
    reporting = setTimeout(() => attempt('set_selection', selection), SELECTION_DELAY_MS);
  }

  function onselectionchange() {
    const range = selectedLines(frame);
    if (range) select(range);
  }

  function onmousedown(event: MouseEvent) {
    const number = event.target instanceof Element && event.target.closest('.line-number');
    const clicked = number && lineOf(number);
    if (!clicked) return;
    event.preventDefault();
    focusLines();
    getSelection()?.removeAllRanges();
    select([event.shiftKey && mark ? mark[0] : clicked, clicked]);
  }

  function onkeydown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const next = Math.max(1, Math.min(lines.count, (mark?.[1] ?? rows.from) + step));
    if (event.shiftKey) select([mark?.[0] ?? next, next]);
    else mark = [next, next];
    list.reveal(next - 1);
  }
</script>

<svelte:document {onselectionchange} />

{#if isFinding}
  <FindBar
    bind:this={findBar}
    bind:query
    {session}
    path={source}
    {version}
    fromLine={first ?? 0}
    onmatch={showMatch}
    onclose={endFind}
  />
{/if}
{#if lines.failure}<p class="failure">{lines.failure}</p>{/if}
<div class="frame code selectable" style:--digits={String(lines.count).length} bind:this={frame}>
  <VirtualList
    bind:this={list}
    role="group"
    aria-label="Lines of {path}"
    tabindex={0}
    count={lines.count}
    rowHeight={settings.codeRow}
    onrange={(from, to) => (rows = { from, to })}
    {onmousedown}
    {onkeydown}
  >
    {#snippet row(index)}
      {const number = $derived(index + 1)}
      <CodeLine
        {number}
        line={lines.at(number)}
        marked={number >= (first ?? 0) && number <= (last ?? 0)}
        currentMatch={match?.line === number ? match.nth : undefined}
      />
    {/snippet}
  </VirtualList>
</div>

<style>
  .frame {
    --rows-width: max-content;
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    min-height: 0;
  }
  p {
    padding: var(--s2) var(--s3);
  }
</style>
