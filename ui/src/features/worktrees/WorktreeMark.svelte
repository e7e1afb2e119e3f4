<!-- @component Marks a session whose worktree has landed, or overlaps with other work. -->
<script lang="ts">
  import type { Session } from '../../contract';
  import { standingOf } from './standings.svelte';
  import StatusIcon from './StatusIcon.svelte';
  import { statusOf } from './words';

  let { session }: { session: Session } = $props();

  const status = $derived(statusOf(standingOf(session)));
</script>

{#if status}<StatusIcon {status} />{/if}
