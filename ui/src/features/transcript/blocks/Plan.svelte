<script lang="ts">
  import { Circle, CircleCheck, CircleDot, ListChecks } from 'lucide';
  import type { BlockProps } from '../../../core/transcript/props';
  import Heading from '../../../kit/Heading.svelte';
  import Icon from '../../../kit/Icon.svelte';
  import CopyBlock from './CopyBlock.svelte';
  import Markdown from './Markdown.svelte';

  let { entry, content }: BlockProps<'plan'> = $props();

  const STATUSES = {
    pending: { icon: Circle, label: 'To do' },
    inProgress: { icon: CircleDot, label: 'In progress' },
    completed: { icon: CircleCheck, label: 'Done' },
  };
  const plan = $derived(content.plan);
</script>

<div class="card">
  <Heading icon={ListChecks}>
    Plan
    {#snippet facts()}
      {#if plan}
        {plan.steps.filter(({ status }) => status === 'completed').length} of {plan.steps.length}
      {:else}
        <CopyBlock at={entry.at} />
      {/if}
    {/snippet}
  </Heading>
  {#if plan}
    {#if plan.explanation}<p class="indented muted">{plan.explanation}</p>{/if}
    <ol class="well">
      {#each plan.steps as { text, status }, index (index)}
        <li class={status}>
          <span role="img" aria-label={STATUSES[status].label}>
            <Icon icon={STATUSES[status].icon} />
          </span>
          {text}
        </li>
      {/each}
    </ol>
  {:else}
    <div class="document well"><Markdown markup={entry.markup} /></div>
  {/if}
</div>

<style>
  ol {
    padding: 6px 10px;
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
  .document {
    padding: var(--s3) var(--s4);
  }
</style>
