<!-- @component All of a command's output, fetched as it scrolls into view. -->
<script lang="ts">
  import { call } from '../../../core/bridge';
  import { Resource } from '../../../core/resource.svelte';
  import type { Entry } from '../../../core/transcript/rows.svelte';
  import { getTranscript } from '../../../core/transcript/transcript.svelte';
  import Html from '../../../kit/Html.svelte';
  import VirtualList from '../../../kit/VirtualList.svelte';
  import { outputLinks } from '../../links/output';
  import { settings } from '../../settings/settings.svelte';

  let { entry, lines }: { entry: Entry; lines: number } = $props();

  const PAGE = 100;
  const transcript = getTranscript();
  let from = $state(0);
  let to = $state(PAGE);
  let rows = $state.raw({ first: 0 });

  const fetched = new Resource(
    async () => {
      const range = { from, count: to - from };
      return { ...range, html: await call('output_lines', { at: entry.at, ...range }) };
    },
    // Only the end of the output can still change.
    () => to >= lines && entry.block,
  );

  function onrange(first: number, end: number) {
    rows = { first };
    from = Math.floor(first / PAGE) * PAGE;
    to = Math.ceil(end / PAGE) * PAGE;
  }
</script>

{#if fetched.failure}<p class="indented failure">{fetched.failure}</p>{/if}
<VirtualList
  class="lines code"
  role="group"
  aria-label="Whole output"
  tabindex={0}
  count={lines}
  rowHeight={settings.codeRow}
  sought={transcript.soughtIn(entry.id)}
  {onrange}
  {@attach fetched.value && outputLinks(entry.at, entry.block, '.line-number + *', rows.first)}
>
  {#snippet row(index)}
    {const html = $derived(fetched.value?.html[index - fetched.value.from])}
    <div>
      <span class="line-number" data-number={index + 1}></span>
      {#key html}<Html {html} />{/key}
    </div>
  {/snippet}
</VirtualList>

<style>
  div {
    gap: var(--s2);
    tab-size: 8;
  }
</style>
