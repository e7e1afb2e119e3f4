<!-- @component Text that must be read exactly: characters that cannot be seen show as their code. -->
<script lang="ts">
  import { splitHidden } from './hidden';

  let { text }: { text: string } = $props();
</script>

{#each splitHidden(text) as part, index (index)}
  {#if part.code}
    <span class="character-code">{part.code}</span>
  {:else}{part.text}{/if}
{/each}
