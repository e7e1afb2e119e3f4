<!-- @component A changed file in one line, for a flex row. -->
<script lang="ts">
  import type { ChangedFile } from '../../contract';
  import Revealed from '../../kit/Revealed.svelte';
  import FileLink from '../links/FileLink.svelte';
  import KindMark from './KindMark.svelte';
  import LineCounts from './LineCounts.svelte';
  import { describeChange, hasDiff } from './words';

  /** `linkIn` is the session in whose root the path is a link. */
  let { file, linkIn }: { file: ChangedFile; linkIn?: number } = $props();

  const from = $derived(file.renamedFrom ? `${file.renamedFrom} → ` : '');
  const facts = $derived(describeChange(file));
</script>

<KindMark kind={file.kind} />
{#if linkIn === undefined || file.kind === 'deleted'}
  <code class="truncate" title={from + file.path}>
    <bdi dir="ltr"><Revealed text={from + file.path} /></bdi>
  </code>
{:else}
  <code class="truncate">
    <bdi dir="ltr"><Revealed text={from} /><FileLink session={linkIn} path={file.path} /></bdi>
  </code>
{/if}
<small class="muted" title={facts}><span class="truncate">{facts}</span></small>
{#if hasDiff(file)}<LineCounts added={file.added} removed={file.removed} />{/if}

<style>
  /* A path that is too long loses its start, and keeps its name. */
  code {
    direction: rtl;
  }
  small {
    flex: 1;
    container-type: inline-size;
    text-align: right;
  }
  span {
    display: block;
  }
  @container (width < 56px) {
    span {
      display: none;
    }
  }
  small + :global(*) {
    white-space: nowrap;
  }
</style>
