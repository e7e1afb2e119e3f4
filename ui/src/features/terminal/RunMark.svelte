<!-- @component How an action is doing. It may run all day, so its mark does not move. -->
<script lang="ts">
  import { CircleCheck, CircleDot, CircleStop, CircleX } from 'lucide';
  import type { TerminalState } from '../../contract';
  import Icon from '../../kit/Icon.svelte';

  let { state }: { state: TerminalState } = $props();

  const [label, icon] = $derived.by(() => {
    if (state.type === 'running') return ['Running', CircleDot] as const;
    if (state.type === 'stopped') return ['Stopped', CircleStop] as const;
    return state.code ? (['Failed', CircleX] as const) : (['Passed', CircleCheck] as const);
  });
</script>

<span role="img" aria-label={label} title={label}><Icon {icon} size={12} /></span>

<style>
  [aria-label='Running'] {
    color: var(--accent);
  }
  [aria-label='Failed'] {
    color: var(--red);
  }
  [aria-label='Passed'] {
    color: var(--green);
  }
</style>
