<!-- @component Why the history of a thread from another program has not come. -->
<script lang="ts">
  import { TriangleAlert } from 'lucide';
  import type { Session } from '../../contract';
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import { attempt } from '../../core/attempt';
  import Callout from '../../kit/Callout.svelte';
  import { openLog } from '../diagnostics/actions';

  let { session }: { session: Session } = $props();

  const retry = () => attempt('retry_import', { session: session.id });
</script>

{#if session.importing?.type === 'failed'}
  <Callout label="The thread could not be read" icon={TriangleAlert} isFault>
    <h2>The thread could not be read</h2>
    <p role="alert">{session.importing.message}</p>
    <div class="buttons">
      <button class="button primary" onclick={retry}>Retry</button>
      <ActionButton action={openLog} />
    </div>
  </Callout>
{/if}
