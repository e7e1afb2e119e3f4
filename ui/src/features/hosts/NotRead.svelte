<!-- @component Stands in for a transcript that is only on a host that is away. -->
<script lang="ts">
  import type { Host } from '../../contract';
  import EmptyState from '../../kit/EmptyState.svelte';

  let { host }: { host: Host } = $props();
</script>

<div>
  <EmptyState title="Not on this machine yet">
    <p>This session shows once {host.name} is connected. You can write to it meanwhile.</p>
  </EmptyState>
</div>

<style>
  div {
    inset: 0;
    display: flex;
  }
</style>
