<!-- @component An image that the store keeps, which opens in a dialog. -->
<script lang="ts">
  import { ImageOff } from 'lucide';
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import { openDialog } from '../../kit/dialogs';
  import Icon from '../../kit/Icon.svelte';
  import ImageDialog from './ImageDialog.svelte';

  interface Props {
    session: number;
    name: string;
    alt?: string;
    /** Shows all of it, where the image is the block's point. */
    large?: boolean;
  }

  let { session, name, alt = 'Attachment', large }: Props = $props();

  const url = new Resource(() => call('image_url', { session, name }));
</script>

<button
  class={{ large }}
  aria-label="View image"
  title={url.failure}
  disabled={!url.value}
  onclick={() => openDialog(ImageDialog, { url: url.value ?? '' })}
>
  {#if url.value}
    <img src={url.value} {alt} decoding="async" draggable="false" />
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
  .large {
    width: min(360px, 100%);
    height: 242px;
  }
  .large img {
    width: 100%;
    height: 240px;
    object-fit: contain;
  }
</style>
