<!-- @component All that the window shows when the core could not open its store. -->
<script lang="ts">
  import EmptyState from '../kit/EmptyState.svelte';

  let { reason }: { reason: string } = $props();
</script>

<main class="selectable">
  <EmptyState title="Lectern cannot start"><p role="alert">{reason}</p></EmptyState>
</main>

<style>
  main {
    display: grid;
    height: 100vh;
  }
</style>
