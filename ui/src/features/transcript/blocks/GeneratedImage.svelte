<script lang="ts">
  import { Image } from 'lucide';
  import type { BlockProps } from '../../../core/transcript/props';
  import Heading from '../../../kit/Heading.svelte';
  import Thumbnail from '../../images/Thumbnail.svelte';

  let { entry, content }: BlockProps<'image'> = $props();

  const { prompt, name, path, failure } = $derived(content);
  const state = $derived(entry.block.state);
</script>

<div class="card">
  <Heading icon={Image} {state}>
    {state === 'done' ? 'Generated an image' : 'Image generation'}
  </Heading>
  {#if name}
    <div class="indented">
      <Thumbnail session={entry.at.session} {name} alt={prompt ?? 'Generated image'} large />
    </div>
  {/if}
  {#if failure}<p class="indented failure">{failure}</p>{/if}
  {#if prompt}<p class="indented truncate muted" title={prompt}>{prompt}</p>{/if}
  {#if path}<p class="indented verbatim muted"><small>Saved as {path}</small></p>{/if}
</div>
