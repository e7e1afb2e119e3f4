<!-- @component A session that waits: what it asks, and the answers where it is a simple approval. -->
<script lang="ts">
  import type { Session } from '../../contract';
  import { attempt } from '../../core/attempt';
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import { rootOf } from '../../core/sessions/checkouts.svelte';
  import StateMark from '../../core/sessions/StateMark.svelte';
  import Revealed from '../../kit/Revealed.svelte';
  import { titleOf } from '../requests/wording';
  import { summaryOf } from './asked';
  import AttentionRow from './AttentionRow.svelte';

  let { session }: { session: Session } = $props();
  /** The block of the last request that was answered here. */
  let answered: number | undefined;
  let answers = $state(0);

  const waiting = new Resource(
    () => call('waiting_request', { session: session.id }),
    () => answers,
  );
  const block = $derived(waiting.value);
  const approval = $derived(block?.content.kind === 'approval' ? block.content : undefined);
  const root = $derived(rootOf(session));

  async function answer(event: MouseEvent, type: 'approve' | 'decline') {
    // The second click of two would answer the next request unread.
    if (!block || answered === block.id || event.detail > 1) return;
    answered = block.id;
    // The buttons are about to go, and the focus has to stay in the list.
    document.querySelector<HTMLElement>('dialog [tabindex]')?.focus();
    const at = { session: session.id, parent: null, id: block.id };
    if (!(await attempt('answer', { at, answer: { type } }))) answered = undefined;
    answers++;
  }
</script>

<AttentionRow session={session.id} note={approval ? titleOf(approval, true) : 'Waiting for you'}>
  {#snippet mark()}<StateMark mark="waiting" />{/snippet}
  {#snippet below()}
    {#if approval}
      {const { request } = $derived(approval)}
      {const { text, isSimple } = $derived(summaryOf(approval))}
      {const isWords = $derived(request.type === 'questions' || request.type === 'form')}
      <div class="asked">
        <div class="subject selectable">
          {#if text}<p class={['verbatim', { mono: !isWords }]}><Revealed {text} /></p>{/if}
          {#if request.type === 'command' && request.cwd && request.cwd !== root}
            <small class="muted">In <Revealed text={request.cwd} /></small>
          {/if}
          {#if 'reason' in request && request.reason}
            <small class="muted truncate" title={request.reason}>{request.reason}</small>
          {/if}
        </div>
        {#if isSimple}
          <button class="button primary" onclick={(it) => answer(it, 'approve')}>Approve</button>
          <button class="button" onclick={(it) => answer(it, 'decline')}>Decline</button>
        {/if}
      </div>
    {:else if waiting.failure}
      <p class="asked failure">{waiting.failure}</p>
    {/if}
  {/snippet}
</AttentionRow>

<style>
  .asked {
    display: flex;
    gap: 6px;
    align-items: start;
    width: 100%;
    padding: var(--s1) 0 var(--s2) 34px;
    --control: 26px;
  }
  .subject {
    display: grid;
    flex: 1;
    gap: 2px;
    min-width: 0;
  }
  .mono {
    padding: 3px var(--s2);
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
    background: var(--page);
    font-size: var(--text-small);
    /* Right-to-left letters must not move the words around them. */
    unicode-bidi: bidi-override;
  }
</style>
