<!-- @component One of the composer's choices, whose list an action opens. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import { hintFor, type Action } from '../../../core/actions/registry';
  import { focusComposer } from '../../../core/focus';
  import Picker from '../../../kit/Picker.svelte';
  import { picking } from './choices.svelte';

  let { action, ...rest }: ComponentProps<typeof Picker> & { action: Action } = $props();
</script>

<Picker
  {...rest}
  hint={hintFor(action)}
  bind:open={
    () => picking.open === action.id, (open) => (open ? action.run({}) : (picking.open = undefined))
  }
  onfinish={focusComposer}
/>
