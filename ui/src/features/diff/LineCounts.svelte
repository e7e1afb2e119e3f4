<script lang="ts">
  let { added, removed }: { added: number; removed: number } = $props();
</script>

<span class="mono">
  <span class={added ? 't-inserted' : 'muted'}>+{added}</span>
  <span class={removed ? 't-deleted' : 'muted'}>-{removed}</span>
</span>
