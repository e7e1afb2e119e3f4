<script lang="ts">
  import Dialog from '../../kit/Dialog.svelte';

  let { url }: { url: string } = $props();
</script>

<Dialog title="Image" width={960}><img src={url} alt="Attachment" /></Dialog>

<style>
  img {
    display: block;
    max-width: 100%;
    margin-inline: auto;
  }
</style>
