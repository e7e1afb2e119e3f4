<!-- @component An icon that is either on or off. -->
<script lang="ts">
  import type { IconNode } from 'lucide';
  import Icon from '../kit/Icon.svelte';

  type Props = { name: string; icon: IconNode; pressed: boolean };

  let { name, icon, pressed = $bindable() }: Props = $props();
</script>

<button
  class="icon-button"
  aria-label={name}
  aria-pressed={pressed}
  title={name}
  onclick={() => (pressed = !pressed)}
>
  <Icon {icon} />
</button>

<style>
  .icon-button[aria-pressed='true'],
  .icon-button[aria-pressed='true']:enabled:hover {
    background-color: color-mix(in srgb, var(--accent) 14%, transparent);
    color: var(--accent);
  }
</style>
