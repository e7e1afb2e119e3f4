<script lang="ts">
  import { CircleAlert } from 'lucide';
  import type { Remedy } from '../../../contract';
  import { attempt } from '../../../core/attempt';
  import { sessions } from '../../../core/sessions/sessions.svelte';
  import type { BlockProps } from '../../../core/transcript/props';
  import { getTranscript } from '../../../core/transcript/transcript.svelte';
  import Heading from '../../../kit/Heading.svelte';
  import { scrollable } from '../../../kit/scrollable';

  let { entry, content }: BlockProps<'error'> = $props();

  const LABELS = { retry: 'Retry', restart: 'Restart Codex', newThread: 'Go on in a new thread' };
  const transcript = getTranscript();
  const retrying = $derived(entry.block.state === 'running');

  function apply(remedy: Remedy) {
    const workspace = sessions.byId.get(transcript.session)?.workspace;
    transcript.goToEnd();
    if (remedy === 'retry') attempt('retry_turn', { at: entry.at });
    else if (remedy === 'newThread') attempt('start_new_thread', { at: entry.at });
    else if (workspace !== undefined) attempt('restart_backend', { workspace });
  }
</script>

<div class="card tinted">
  <Heading icon={CircleAlert} state={retrying ? 'running' : undefined}>
    <span class="verbatim">{content.message}</span>
  </Heading>
  {#if content.detail}
    <pre class="indented verbatim muted" {@attach scrollable}>{content.detail}</pre>
  {/if}
  {#if content.remedy}
    {const remedy = $derived(content.remedy)}
    <div class="indented buttons">
      <button class="button" onclick={() => apply(remedy)}>{LABELS[remedy]}</button>
      {#if content.cause === 'usageLimit' && !sessions.active?.limitWait}
        <button class="button" onclick={() => attempt('wait_for_limit', { at: entry.at })}>
          Go on when it resets
        </button>
      {/if}
    </div>
  {/if}
</div>

<style>
  pre {
    max-height: 180px;
    overflow: hidden auto;
  }
</style>
