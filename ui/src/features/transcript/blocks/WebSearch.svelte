<script lang="ts">
  import type { BlockProps } from '../../../core/transcript/props';

  let { content }: BlockProps<'web-search'> = $props();
</script>

<p class="card tinted truncate" title={content.query}>🔎 {content.query || 'Searching the web…'}</p>

<style>
  p {
    padding: 5px 10px;
  }
</style>
