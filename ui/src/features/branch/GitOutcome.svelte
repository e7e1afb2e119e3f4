<!-- @component What git prints during `work`, or why that failed. -->
<script lang="ts">
  import type { Cancellable } from '../../contract';
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import WorkOutput from '../links/WorkOutput.svelte';

  type Props = { work: Extract<Cancellable, { session: number }>; failure?: string };
  let { work, failure }: Props = $props();

  const output = new Resource(
    () => call('work_output', { work }),
    () => failure,
  );
  /** Such a failure only repeats the end of the output. */
  const isRepeat = $derived(failure?.startsWith('Git says:') && output.value?.length !== 0);
</script>

{#if !failure || isRepeat}<WorkOutput {work} session={work.session} />{/if}
{#if failure}
  <p class="failure selectable verbatim" role="alert">
    {isRepeat ? 'Git stopped, for the reason above. Put that right, and try again.' : failure}
  </p>
{/if}
