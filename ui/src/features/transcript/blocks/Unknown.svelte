<!-- @component Stands for a block that only a later release can show. -->
<script lang="ts">
  import type { BlockProps } from '../../../core/transcript/props';

  let { content }: BlockProps<'unknown'> = $props();
</script>

<small class="muted" title={JSON.stringify(content.stored)}>
  A block from a newer Lectern. Update Lectern to see it.
</small>
