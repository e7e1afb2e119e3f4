<!-- @component An icon that is either on or off. -->
<script lang="ts">
  import type { IconNode } from 'lucide';
  import IconButton from './IconButton.svelte';

  type Props = { name: string; icon: IconNode; pressed: boolean };
  let { name, icon, pressed = $bindable() }: Props = $props();
</script>

<IconButton {name} {icon} aria-pressed={pressed} onclick={() => (pressed = !pressed)} />
