<!-- @component A sub-agent's rows, held only while they are on show, and paged by hand. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { Rows } from '../../../core/transcript/rows.svelte';
  import { getTranscript } from '../../../core/transcript/transcript.svelte';
  import { folded } from './fold';
  import ItemView from './ItemView.svelte';

  let { parent }: { parent: number } = $props();

  const MAX_ROWS = 150;
  const transcript = getTranscript();
  const rows = untrack(() => new Rows(transcript.session, parent));
  let heading: 'before' | 'after' = 'after';

  onMount(() => {
    const id = parent;
    transcript.nested.set(id, rows);
    rows.load({ type: 'end' });
    return () => transcript.nested.get(id) === rows && transcript.nested.delete(id);
  });

  // Rows are dropped from the end that the user is moving away from.
  $effect(() => {
    const ids = rows.span?.rows.map(({ id }) => id) ?? [];
    const kept = heading === 'before' ? ids.slice(0, MAX_ROWS) : ids.slice(-MAX_ROWS);
    rows.keepOnly(Math.min(...kept), Math.max(...kept));
  });

  function more(towards: typeof heading) {
    heading = towards;
    rows.loadMore(towards);
  }
</script>

{#if rows.span?.hasOlder}
  <button class="button quiet" onclick={() => more('before')}>Show earlier steps</button>
{/if}
{#each folded(rows.span?.rows ?? []) as item (item[0])}<ItemView {item} />{/each}
{#if rows.span?.hasNewer}
  <button class="button quiet" onclick={() => more('after')}>Show later steps</button>
{/if}
