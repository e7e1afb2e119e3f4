<!-- @component A message for every attempt of a group. -->
<script lang="ts">
  import type { DraftProblem, Session } from '../../contract';
  import { reportFailure } from '../../core/toasts.svelte';
  import { isComposing, matches } from '../../kit/shortcut';
  import { SEND, SEND_ANYWAY } from '../composer/keys';
  import Problems from '../composer/Problems.svelte';
  import { sendToAll } from './sending';

  type Props = { session: Session; count: number; text: string };

  let { session, count, text = $bindable() }: Props = $props();

  const MOST_ROWS = 6;
  let problems = $state.raw<DraftProblem[]>([]);

  /** A refusal brings the text back, ahead of anything typed since. */
  async function send(anyway: boolean) {
    const typed = text;
    if (!typed.trim()) return;
    text = '';
    const found = await sendToAll(session, { text: typed, images: [] }, anyway).catch(
      reportFailure,
    );
    problems = found ?? [];
    if (found?.length !== 0) text = [typed, text].filter(Boolean).join('\n');
  }

  function onkeydown(event: KeyboardEvent) {
    const anyway = matches(SEND_ANYWAY.shortcut, event);
    if (isComposing(event) || !(anyway || matches(SEND.shortcut, event))) return;
    event.preventDefault();
    send(anyway);
  }
</script>

<footer>
  {#if problems.length}<Problems {problems} onoverrule={() => send(true)} />{/if}
  <div>
    <textarea
      class="input"
      aria-label="Follow-up for all attempts"
      placeholder={count > 1 ? `Send a follow-up to all ${count}` : 'Send a follow-up'}
      rows={Math.min(MOST_ROWS, text.split('\n').length)}
      dir="auto"
      bind:value={text}
      {onkeydown}></textarea>
    <button class="button" disabled={!text.trim()} onclick={() => send(false)}>Send to all</button>
  </div>
</footer>

<style>
  footer {
    border-top: 1px solid var(--border);
    background: var(--panel);
  }
  div {
    display: flex;
    gap: var(--s2);
    align-items: end;
    padding: var(--s2) var(--s3);
  }
  textarea {
    flex: 1;
    height: auto;
    min-height: var(--control);
    padding-block: 3px;
    resize: none;
  }
</style>
