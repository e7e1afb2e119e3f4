<script lang="ts">
  import { Circle, CircleCheck, CircleDot } from 'lucide';
  import Icon from '../../../kit/Icon.svelte';
  import type { Steps } from './plans';

  let { steps }: { steps: Steps } = $props();

  const STATUSES = {
    pending: { icon: Circle, label: 'To do' },
    inProgress: { icon: CircleDot, label: 'In progress' },
    completed: { icon: CircleCheck, label: 'Done' },
  };
</script>

<ol>
  {#each steps as { text, status }, index (index)}
    <li class={status}>
      <span role="img" aria-label={STATUSES[status].label}>
        <Icon icon={STATUSES[status].icon} />
      </span>
      {text}
    </li>
  {/each}
</ol>

<style>
  ol {
    padding: 0;
    color: var(--text);
  }
  li {
    display: flex;
    gap: var(--s2);
    padding-block: 2px;
  }
  span {
    padding-top: 3px;
    color: var(--muted);
  }
  .completed {
    color: var(--muted);
  }
  .completed span {
    color: var(--green);
  }
  .inProgress {
    font-weight: 500;
  }
  .inProgress span {
    color: var(--accent);
  }
</style>
