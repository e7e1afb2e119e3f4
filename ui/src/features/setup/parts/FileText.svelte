<!-- @component A file's text, fetched when it is shown. -->
<script lang="ts">
  import { Resource } from '../../../core/resource.svelte';
  import Excerpt from './Excerpt.svelte';

  /** Past `kept` bytes, the text is set apart as cut. */
  let { load, kept = Infinity }: { load: () => Promise<string>; kept?: number } = $props();

  const file = new Resource(() => load());

  function cut(text: string): [string, string] {
    const bytes = new TextEncoder().encode(text);
    const decoder = new TextDecoder();
    return [
      decoder.decode(bytes.slice(0, kept), { stream: true }),
      decoder.decode(bytes.slice(kept)),
    ];
  }
</script>

{#if file.failure}
  <p class="failure" role="alert">{file.failure}</p>
{:else if file.value !== undefined}
  {const [read, lost] = $derived(cut(file.value))}
  {#if read}<Excerpt text={read} />{/if}
  {#if lost}
    <small>The agent never sees {read ? 'the rest' : 'this'}:</small>
    <Excerpt text={lost} isMuted />
  {/if}
{/if}
