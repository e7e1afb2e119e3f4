<!-- @component The block that records an undo or a redo, and takes it back. -->
<script lang="ts">
  import { Redo2, Undo2 } from 'lucide';
  import type { BlockProps } from '../../core/transcript/props';
  import Heading from '../../kit/Heading.svelte';
  import Revealed from '../../kit/Revealed.svelte';
  import { counted } from '../../kit/words';
  import UndoButton from './UndoButton.svelte';
  import Untouched from './Untouched.svelte';

  let { entry, content }: BlockProps<'undo'> = $props();

  const report = $derived(content.report);
  const session = $derived(entry.at.session);
  const files = $derived(counted(report.count, 'file'));
  const more = $derived(report.count - report.files.length);
</script>

<div class="card tinted" style:--tone="var(--yellow)">
  <Heading icon={report.isRedo ? Redo2 : Undo2}>
    {#if report.cut}
      Lectern closed in the middle of {report.isRedo ? 'redoing' : 'undoing'} {files}
    {:else}
      {report.isRedo ? 'Redid' : 'Undid'} changes to {files}
    {/if}
  </Heading>
  <div class="indented">
    {#if report.count}
      <code class="muted selectable">
        {#each report.files as path, index (index)}<span><Revealed text={path} /></span>{/each}
        {#if more}<span>and {more} more</span>{/if}
      </code>
    {/if}
    <Untouched files={report.gone} count={report.goneCount} areGone />
    <Untouched files={report.untouched} count={report.untouchedCount} />
    {#if report.count}
      <div class="buttons">
        {#if report.cut}
          <UndoButton
            {session}
            target={{ type: 'rest', block: entry.id }}
            name={report.isRedo ? 'Finish redo' : 'Finish undo'}
          />
        {/if}
        <UndoButton
          {session}
          target={{ type: 'block', block: entry.id }}
          name={report.isRedo ? 'Undo again' : 'Redo'}
        />
      </div>
    {/if}
  </div>
</div>

<style>
  .indented {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s2);
  }
  code {
    display: flex;
    flex-wrap: wrap;
    column-gap: var(--s4);
  }
</style>
