<!-- @component A line of HTML from the core, which has escaped all outside text in it. -->
<script lang="ts">
  let { html }: { html: string } = $props();
</script>

<!-- eslint-disable-next-line svelte/no-at-html-tags -->
<span>{@html html}</span>
