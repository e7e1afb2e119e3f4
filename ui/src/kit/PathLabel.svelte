<!-- @component A path on one line. Its folder is muted, and gives way first. -->
<script lang="ts">
  let { path, title = path }: { path: string; title?: string } = $props();

  const cut = $derived(path.lastIndexOf('/') + 1);
</script>

<span class="path mono" {title}>
  <span class="muted truncate">{path.slice(0, cut)}</span><span class="name truncate">
    {path.slice(cut)}
  </span>
</span>

<style>
  .path {
    display: flex;
    flex: 1;
    min-width: 0;
  }
  .name {
    flex: none;
    max-width: 100%;
  }
</style>
