<script lang="ts">
  import { Check, CircleCheck, Layers2, TriangleAlert } from 'lucide';
  import Icon from '../../kit/Icon.svelte';
  import type { Status } from './words';

  let { status }: { status: Status } = $props();

  const ICONS = { landed: CircleCheck, settled: Check, conflict: TriangleAlert, overlap: Layers2 };
</script>

<span class={status.kind} role="img" aria-label={status.text} title={status.detail}>
  <Icon icon={ICONS[status.kind]} size={12} />
</span>

<style>
  span {
    display: flex;
    flex: none;
  }
  .landed {
    color: var(--green);
  }
  .conflict {
    color: var(--orange);
  }
  .overlap {
    color: var(--yellow);
  }
</style>
