<!-- @component Says, above the composer, that the session waits for others to finish. -->
<script lang="ts">
  import { Hourglass } from 'lucide';
  import type { Session } from '../../contract';
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import { isEnabled } from '../../core/actions/registry';
  import Icon from '../../kit/Icon.svelte';
  import { startNow, stopCheck } from './actions';

  let { session }: { session: Session } = $props();

  const ahead = $derived((session.placeInLine ?? 1) - 1);
</script>

<section class="strip" aria-label="Waiting in line">
  <Icon icon={Hourglass} />
  <b>{ahead ? `In line behind ${ahead} more` : 'Next in line'}</b>
  <span class="truncate fill" title="The setting max_running says how many run at once">
    It starts when another session is done.
  </span>
  {#if isEnabled(stopCheck)}<ActionButton action={stopCheck} />{/if}
  <ActionButton action={startNow} />
</section>
