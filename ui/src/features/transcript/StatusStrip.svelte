<!-- @component Keeps a running turn's plan step and action in view, above the composer. -->
<script lang="ts">
  import { ChevronDown, ChevronUp } from 'lucide';
  import type { TurnStatus } from '../../contract';
  import { onEscape } from '../../core/escape';
  import Icon from '../../kit/Icon.svelte';
  import { scrollable } from '../../kit/scrollable';
  import PlanSteps from './blocks/PlanSteps.svelte';
  import { currentStep } from './blocks/plans';

  let { status }: { status: TurnStatus } = $props();

  const steps = $derived(status.plan?.steps ?? []);
  const current = $derived(currentStep(steps));
  let open = $state(false);
  const isShown = $derived(open && !!current);

  $effect(() => (isShown ? onEscape(() => (open = false)) : undefined));
</script>

<section aria-label="Turn progress">
  {#if isShown}<div class="plan" {@attach scrollable}><PlanSteps {steps} /></div>{/if}
  <div class="strip">
    {#if current}<b class="truncate" title={current.text}>{current.text}</b>{/if}
    <span class="fill truncate" title={status.action}>{status.action}</span>
    {#if current}
      <button
        class="button quiet"
        title="{open ? 'Hide' : 'Show'} the plan"
        aria-expanded={open}
        onclick={() => (open = !open)}
      >
        Step {steps.indexOf(current) + 1} of {steps.length}
        <Icon icon={open ? ChevronDown : ChevronUp} size={12} />
      </button>
    {/if}
  </div>
</section>

<style>
  .strip {
    height: 32px;
    padding-left: var(--s3);
  }
  b {
    max-width: 50%;
    margin-right: 2px;
  }
  .plan {
    max-height: 30vh;
    padding: var(--s2) var(--s2) 0;
    overflow: hidden auto;
    border-top: 1px solid var(--border);
  }
</style>
