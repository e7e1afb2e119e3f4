<!-- @component The message of a landing's one commit, typed or written by Codex. -->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import type { Failure } from '../../contract';
  import { attempt } from '../../core/attempt';
  import { call } from '../../core/bridge';
  import type { Remembered } from '../../core/remembered.svelte';
  import Spinner from '../../kit/Spinner.svelte';

  type Props = {
    session: number;
    canWrite: boolean;
    message: string;
    written: Remembered<string | null>;
  };

  let { session, canWrite, message, written }: Props = $props();

  let isWriting = $state(false);
  let failure = $state<string>();
  /** What the user had written before Codex wrote a message. */
  let replaced = $state<string | null>(null);
  let drafted: string | undefined;

  async function write() {
    [isWriting, failure] = [true, undefined];
    try {
      const next = await call('write_landing_message', { session });
      if (written.value !== drafted) replaced = written.value;
      written.value = drafted = next;
    } catch (error) {
      if ((error as Failure).code !== 'CANCELLED') failure = (error as Failure).message;
    }
    isWriting = false;
  }

  const restore = () => ([written.value, replaced] = [replaced, null]);
  const stop = () => isWriting && attempt('cancel', { work: { type: 'landingMessage', session } });
  onDestroy(stop);
</script>

<div>
  <textarea
    class="input"
    aria-label="Message of the commit"
    placeholder="Message of the commit"
    rows="3"
    readonly={isWriting}
    bind:value={() => message, (text) => (written.value = text)}></textarea>
  {#if isWriting}
    <button class="button" onclick={stop}><Spinner /> Stop writing</button>
  {:else}
    <button class="button" disabled={!canWrite} onclick={write}>Write a message</button>
    {#if replaced}
      <button class="button quiet" title={replaced} onclick={restore}>Restore mine</button>
    {/if}
  {/if}
</div>
{#if failure}<p class="failure selectable" role="alert">{failure}</p>{/if}

<style>
  div {
    display: flex;
    gap: var(--s2);
    align-items: start;
  }
  textarea {
    flex: 1;
    height: auto;
    padding-block: 5px;
    resize: none;
  }
</style>
