<!-- @component A button that sends the agent a message, and then follows the turn. -->
<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import { focusComposer } from '../../../core/focus';
  import { getTranscript } from '../../../core/transcript/transcript.svelte';

  /** `send` says whether it worked. */
  let { send, children, ...rest }: HTMLButtonAttributes & { send: () => Promise<boolean> } =
    $props();

  const transcript = getTranscript();

  async function onclick({ detail }: MouseEvent) {
    // A double click sends once.
    if (detail > 1 || !(await send())) return;
    transcript.goToEnd();
    focusComposer();
  }
</script>

<button {...rest} {onclick}>{@render children?.()}</button>
