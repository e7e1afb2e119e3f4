<!-- @component A titled list of paths or commits, however many. Nothing if there are none. -->
<script lang="ts">
  import Revealed from '../../kit/Revealed.svelte';
  import VirtualList from '../../kit/VirtualList.svelte';

  let { title, note, names }: { title: string; note?: string; names: string[] } = $props();
</script>

{#if names.length}
  <section>
    <h3>
      {title} <span class="muted">{names.length.toLocaleString('en')}</span>
      {#if note}<small class="muted">{note}</small>{/if}
    </h3>
    <VirtualList role="list" aria-label={title} tabindex={0} count={names.length} rowHeight={22}>
      {#snippet row(index)}
        <div class="mono truncate selectable" role="listitem">
          <Revealed text={names[index] ?? ''} />
        </div>
      {/snippet}
    </VirtualList>
  </section>
{/if}

<style>
  section {
    margin-top: var(--s3);
  }
  h3 {
    margin-bottom: var(--s1);
    font-size: var(--text-ui);
  }
  small {
    margin-left: var(--s1);
    font-weight: 400;
  }
  section > :global([role='list']) {
    max-height: 134px;
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
    background: var(--inset);
  }
  div {
    padding-inline: var(--s2);
    line-height: 22px;
  }
</style>
