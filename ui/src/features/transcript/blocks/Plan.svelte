<script lang="ts">
  import { ListChecks } from 'lucide';
  import Disclosure from '../../../core/transcript/Disclosure.svelte';
  import type { BlockProps } from '../../../core/transcript/props';
  import { currentStep } from './plans';
  import PlanSteps from './PlanSteps.svelte';
  import ProposedPlan from './ProposedPlan.svelte';

  let { entry, content }: BlockProps<'plan'> = $props();
</script>

{#if content.plan}
  {const { steps, explanation } = $derived(content.plan)}
  <div class="step">
    <Disclosure key="{entry.id}:step" icon={ListChecks}>
      {#snippet title(open)}
        {const current = $derived(open ? undefined : currentStep(steps))}
        Plan{current ? `: ${current.text}` : ''}
      {/snippet}
      {#snippet facts()}
        {steps.filter(({ status }) => status === 'completed').length} of {steps.length} done
      {/snippet}
      {#if explanation}<p class="indented">{explanation}</p>{/if}
      <div class="indented"><PlanSteps {steps} /></div>
    </Disclosure>
  </div>
{:else}
  <ProposedPlan {entry} />
{/if}
