<!-- @component Text from a file or a program, as it is. -->
<script lang="ts">
  import Revealed from '../../../kit/Revealed.svelte';
  import { scrollable } from '../../../kit/scrollable';

  /** With `isWhole` it does not scroll, so that no part can be overlooked. */
  let { text, isMuted, isWhole }: { text: string; isMuted?: boolean; isWhole?: boolean } = $props();
</script>

<pre
  class={['verbatim selectable', { muted: isMuted, whole: isWhole }]}
  {@attach scrollable}><Revealed text={text.replace(/^\uFEFF|\r(?=\n)/g, '').trimEnd()} /></pre>

<style>
  pre {
    max-height: 260px;
    padding: var(--s2) var(--s3);
    overflow: hidden auto;
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
    background: var(--inset);
  }
  .whole {
    max-height: none;
  }
</style>
