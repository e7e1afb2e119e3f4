<!-- @component A line of markup that the window has made. -->
<script lang="ts">
  import type { Html as Markup } from '../contract';

  let { html }: { html: Markup | undefined } = $props();
</script>

<!-- eslint-disable-next-line svelte/no-at-html-tags -->
<span>{@html html ?? ''}</span>
