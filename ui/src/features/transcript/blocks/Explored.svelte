<!-- @component Consecutive commands that only read and search, folded into one line. -->
<script lang="ts">
  import { Search } from 'lucide';
  import type { Entry } from '../../../core/transcript/rows.svelte';
  import { getTranscript } from '../../../core/transcript/transcript.svelte';
  import Heading from '../../../kit/Heading.svelte';
  import { counted } from '../../../kit/words';
  import BlockView from './BlockView.svelte';
  import { exploredInWords, type Item } from './fold';

  let { entries }: { entries: Item<Entry> } = $props();

  const transcript = getTranscript();
  const keyOf = ({ id }: Entry) => `${id}:explored`;
  // An older page can put new rows at its start, so any row's key opens it.
  const open = $derived(entries.some((entry) => transcript.isOpen(keyOf(entry))));
  const state = $derived(
    entries.some(({ block }) => block.state === 'running') ? 'running' : 'done',
  );
  const explorations = $derived(
    entries.flatMap(({ block: { content } }) =>
      content.kind === 'command' ? content.command.explores : [],
    ),
  );

  function ontoggle() {
    if (open) for (const entry of entries) transcript.setOpen(keyOf(entry), false);
    else transcript.setOpen(keyOf(entries[0]), true);
  }
</script>

<div class="block step" data-block={open ? undefined : 'command'} style:--tone="var(--purple)">
  <Heading icon={Search} {state} {open} {ontoggle}>
    Explored <span class="muted">{exploredInWords(explorations)}</span>
    {#snippet facts()}{counted(entries.length, 'command')}{/snippet}
  </Heading>
  {#if open}
    <div class="commands">
      {#each entries as entry (entry)}<BlockView {entry} />{/each}
    </div>
  {/if}
</div>

<style>
  span {
    margin-left: var(--s1);
  }
  .commands {
    padding-inline: 30px var(--s2);
  }
</style>
