<!-- @component Says in the status line that ports are forwarded. -->
<script lang="ts">
  import { Cable } from 'lucide';
  import Icon from '../../kit/Icon.svelte';
  import { forwardPort } from './actions';
  import { forwarded } from './ports.svelte';

  const { all } = $derived(forwarded);
</script>

<button aria-label="Forwarded ports…" title="Forwarded ports" onclick={() => forwardPort.run({})}>
  <Icon icon={Cable} size={13} />
  {all.length === 1 ? all[0]?.localPort : `${all.length} ports`}
</button>

<style>
  button {
    display: flex;
    flex: none;
    gap: var(--s1);
    align-items: center;
    white-space: nowrap;
  }
  button:hover {
    color: var(--text);
  }
</style>
