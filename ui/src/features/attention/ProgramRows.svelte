<script lang="ts">
  import { SquareTerminal } from 'lucide';
  import type { TerminalProgram } from '../../contract';
  import Icon from '../../kit/Icon.svelte';
  import AttentionRow from './AttentionRow.svelte';

  let { programs }: { programs: TerminalProgram[] } = $props();
</script>

{#each programs as { session, label }, index (index)}
  <AttentionRow {session} subject={label} mono note="In a terminal">
    {#snippet mark()}<Icon icon={SquareTerminal} />{/snippet}
  </AttentionRow>
{/each}
