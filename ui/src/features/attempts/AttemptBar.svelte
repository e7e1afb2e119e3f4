<!-- @component Says, above the composer, that the session is one of several attempts. -->
<script lang="ts">
  import { Split } from 'lucide';
  import { untrack } from 'svelte';
  import type { Session } from '../../contract';
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import { isBusy } from '../../core/sessions/attempts';
  import Icon from '../../kit/Icon.svelte';
  import { counted } from '../../kit/words';
  import { draftOf, type OpenDraft } from '../composer/draft.svelte';
  import { compareAttempts, sendDraftToAll } from './actions';
  import { othersOf } from './group';

  let { session }: { session: Session } = $props();

  const others = $derived(othersOf(session));
  const busy = $derived(others.filter(isBusy).length);
  let draft = $state.raw<OpenDraft>();

  // In an effect, since state that is made in a derived value is not followed by it.
  $effect.pre(() => {
    const { id } = session;
    draft = untrack(() => draftOf(id));
  });
</script>

{#if others.length}
  <section class="strip" aria-label="Attempt">
    <Icon icon={Split} />
    <span class="truncate fill">
      <b>Attempt {session.attempt?.number}</b>
      · {counted(others.length, 'other')}{busy ? `, ${busy} at work` : ''}
    </span>
    {#if draft && !draft.isEmpty}<ActionButton action={sendDraftToAll} />{/if}
    <ActionButton action={compareAttempts} />
  </section>
{/if}
