<script lang="ts">
  import type { BlockRef } from '../../../contract';
  import { attempt } from '../../../core/attempt';
  import CopyButton from '../../../kit/CopyButton.svelte';

  let { at, label }: { at: BlockRef; label?: string } = $props();
</script>

<CopyButton {label} copy={() => attempt('copy_block', { at })} />
