<script lang="ts">
  import type { BlockProps } from '../../../core/transcript/props';

  let { content }: BlockProps<'web-search'> = $props();
</script>

<p class="truncate" title={content.query}>🔎 {content.query || 'Searching the web…'}</p>

<style>
  p {
    padding-block: 3px;
    color: var(--tone);
    line-height: 20px;
  }
</style>
