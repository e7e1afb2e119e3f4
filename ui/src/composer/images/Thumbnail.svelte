<!-- @component An attached image, which opens in a dialog. -->
<script lang="ts">
  import { ImageOff } from 'lucide';
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import { openDialog } from '../../kit/dialogs';
  import Icon from '../../kit/Icon.svelte';
  import ImageDialog from './ImageDialog.svelte';

  let { session, name }: { session: number; name: string } = $props();

  const url = new Resource(() => call('image_url', { session, name }));
</script>

<button
  aria-label="View image"
  title={url.failure}
  disabled={!url.value}
  onclick={() => openDialog(ImageDialog, { url: url.value ?? '' })}
>
  {#if url.value}
    <img src={url.value} alt="Attachment" decoding="async" draggable="false" />
  {:else if url.failure}
    <Icon icon={ImageOff} size={18} />
  {/if}
</button>

<style>
  button {
    display: grid;
    place-items: center;
    width: 72px;
    height: 54px;
    overflow: hidden;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius-small);
    background: var(--inset);
  }
  img {
    width: 70px;
    height: 52px;
    object-fit: cover;
  }
</style>
