<script lang="ts">
  import Dialog from '../../kit/Dialog.svelte';

  let { url }: { url: string } = $props();
</script>

<Dialog title="Image" width={960}><img src={url} alt="Attachment" /></Dialog>

<style>
  img {
    display: block;
    max-width: 100%;
    max-height: calc(84vh - 72px);
    margin-inline: auto;
  }
</style>
