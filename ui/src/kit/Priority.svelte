<!-- @component How urgent a review's finding is, from P0 down to P3. -->
<script lang="ts">
  let { level }: { level: number | null } = $props();

  const LEVELS = [
    { meaning: 'Blocks a release', colour: 'red' },
    { meaning: 'Urgent', colour: 'red' },
    { meaning: 'Normal', colour: 'yellow' },
    { meaning: 'Low', colour: 'muted' },
  ];
  const known = $derived(level === null ? undefined : LEVELS[level]);
</script>

{#if known}
  <b title="Priority {level}: {known.meaning}" style:color="var(--{known.colour})">P{level}</b>
{/if}

<style>
  b {
    flex: none;
    padding-inline: 5px;
    border: 1px solid color-mix(in srgb, currentColor 35%, transparent);
    border-radius: var(--s1);
    font: 600 11px / 16px var(--font);
  }
</style>
