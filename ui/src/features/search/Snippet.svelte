<!-- @component Text from the core, in pieces of which every second is a match. -->
<script lang="ts">
  let { pieces }: { pieces: string[] } = $props();
</script>

{#each pieces as piece, index (index)}{#if index % 2}<mark>{piece}</mark>{:else}{piece}{/if}{/each}

<style>
  mark {
    border-radius: 2px;
    background: light-dark(#f7e49a, #57491c);
    color: var(--text);
    font-weight: 600;
  }
</style>
