<!-- @component A button for an action: its icon alone when it has one, or else its title. -->
<script lang="ts">
  import type { IconNode } from 'lucide';
  import Icon from '../../kit/Icon.svelte';
  import { hintFor, isEnabled, type Action } from './registry';

  let { action, icon, primary }: { action: Action; icon?: IconNode; primary?: boolean } = $props();
</script>

<button
  type="button"
  class={[icon ? 'icon-button' : 'button', { primary }]}
  aria-label={action.title}
  title={hintFor(action)}
  disabled={!isEnabled(action)}
  onclick={() => action.run({})}
>
  {#if icon}<Icon {icon} />{:else}{action.title}{/if}
</button>
