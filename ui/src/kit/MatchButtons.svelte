<!-- @component The buttons that end a find bar. -->
<script lang="ts">
  import { ChevronDown, ChevronUp, X } from 'lucide';
  import IconButton from './IconButton.svelte';

  type Props = { count: number; onstep: (by: 1 | -1) => void; onclose: () => void };
  let { count, onstep, onclose }: Props = $props();
</script>

<IconButton name="Previous match" icon={ChevronUp} disabled={!count} onclick={() => onstep(-1)} />
<IconButton name="Next match" icon={ChevronDown} disabled={!count} onclick={() => onstep(1)} />
<IconButton name="Close find" icon={X} onclick={onclose} />
