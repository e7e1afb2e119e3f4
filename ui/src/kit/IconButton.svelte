<!-- @component A button that shows an icon, and its name under the pointer. -->
<script lang="ts">
  import type { IconNode } from 'lucide';
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import Icon from './Icon.svelte';

  type Props = HTMLButtonAttributes & { name: string; icon: IconNode; size?: number };
  let { name, icon, size, ...rest }: Props = $props();
</script>

<button type="button" class="icon-button" aria-label={name} title={name} {...rest}>
  <Icon {icon} {size} />
</button>
