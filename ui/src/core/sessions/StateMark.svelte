<!-- @component A session's state. Each has its own shape, so that colour is never the only sign. -->
<script lang="ts">
  import { CircleX, Hand, Hourglass } from 'lucide';
  import Icon from '../../kit/Icon.svelte';
  import Spinner from '../../kit/Spinner.svelte';
  import type { Mark } from './marks';

  let { mark }: { mark: Mark } = $props();

  const LABELS = {
    running: 'Running',
    queued: 'In line',
    waiting: 'Waiting for you',
    failed: 'Failed',
    unread: 'Unread',
  };
  const ICONS = { queued: Hourglass, waiting: Hand, failed: CircleX };
</script>

<span role="img" aria-label={LABELS[mark]} title={LABELS[mark]} data-mark={mark}>
  {#if mark === 'running'}
    <Spinner />
  {:else if mark !== 'unread'}
    <Icon icon={ICONS[mark]} />
  {/if}
</span>

<style>
  span {
    flex: none;
    width: 14px;
    height: 14px;
    color: var(--accent);
  }
  [data-mark='queued'] {
    color: var(--muted);
  }
  [data-mark='waiting'] {
    color: var(--orange);
  }
  [data-mark='failed'] {
    color: var(--red);
  }
  [data-mark='unread'] {
    padding: 3.5px;
    border-radius: 50%;
    background: currentColor content-box;
  }
</style>
