<!-- @component Says, in the status line, that the session has a check, and opens its dialog. -->
<script lang="ts">
  import { ListChecks } from 'lucide';
  import type { Check } from '../../contract';
  import IconButton from '../../kit/IconButton.svelte';
  import { setCheck } from './actions';
  import { nameOf } from './verdicts';

  let { check }: { check: Check } = $props();
</script>

<IconButton name="Check: {nameOf(check)}…" icon={ListChecks} onclick={() => setCheck.run({})} />
