<script lang="ts">
  import type { McpStatus } from '../../../contract';

  let { status }: { status: McpStatus } = $props();
</script>

{#if status.tools.length}
  <dl aria-label="Tools">
    {#each status.tools as { name, description } (name)}
      <dt class="mono">{name}</dt>
      <dd class="muted truncate" title={description}>{description}</dd>
    {/each}
  </dl>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: fit-content(50%) 1fr;
    gap: 2px var(--s4);
    font-size: var(--text-small);
  }
</style>
