<!-- @component Says which hosts a list over all of them had to do without. -->
<script lang="ts">
  import { CloudOff } from 'lucide';
  import type { Host } from '../../contract';
  import Icon from '../../kit/Icon.svelte';

  /** `so` says what follows for the list. */
  let { hosts, so }: { hosts: Host[]; so: string } = $props();

  const names = $derived(new Intl.ListFormat('en').format(hosts.map(({ name }) => name)));
</script>

{#if hosts.length}
  <p class="muted" role="status">
    <Icon icon={CloudOff} size={13} />
    <span>{names} could not be asked, so {so}.</span>
  </p>
{/if}

<style>
  p {
    display: flex;
    gap: 6px;
    align-items: center;
    margin-block: var(--s2);
    font-size: var(--text-small);
  }
</style>
