<!-- @component The sessions that call for the user, and the work that runs on by itself. -->
<script lang="ts">
  import { Check } from 'lucide';
  import { attempt } from '../../core/attempt';
  import { hosts } from '../../core/hosts/hosts.svelte';
  import Unasked from '../../core/hosts/Unasked.svelte';
  import { titleOf } from '../../core/sessions/sessions.svelte';
  import StateMark from '../../core/sessions/StateMark.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import IconButton from '../../kit/IconButton.svelte';
  import { describe } from '../../kit/shortcut';
  import { currentVerdict, wordsFor } from '../checks/verdicts';
  import { goToNextCall } from './actions';
  import { attention } from './attention.svelte';
  import AttentionRow from './AttentionRow.svelte';
  import LeftoverRow from './LeftoverRow.svelte';
  import WaitingRow from './WaitingRow.svelte';

  const NOTES = { failed: 'Failed', unread: 'Finished' };

  /** Moves the focus through the rows. */
  function step(by: number) {
    const rows = [...document.querySelectorAll('dialog li')];
    const current = rows.findIndex((row) => row.contains(document.activeElement));
    rows[Math.max(0, current + by)]?.querySelector('button')?.focus();
  }

  function onkeydown(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    step(by);
  }

  $effect(() => step(0));
</script>

<svelte:document {onkeydown} />

<Dialog title="Attention" width={560}>
  <h3>
    Needs you
    {#if goToNextCall.shortcut}<span>
        Go to the next <kbd>{describe(goToNextCall.shortcut)}</kbd>
      </span>{/if}
  </h3>
  <ul aria-label="Needs you">
    {#each attention.calls as { session, reason } (session.id)}
      {#if reason === 'waiting'}
        <WaitingRow {session} />
      {:else}
        {const verdict = $derived(currentVerdict(session))}
        <AttentionRow
          session={session.id}
          note={[NOTES[reason], verdict && wordsFor(verdict)].filter(Boolean).join(' · ')}
        >
          {#snippet mark()}<StateMark mark={reason} />{/snippet}
          <IconButton
            name="Dismiss {titleOf(session)}"
            icon={Check}
            title="Dismiss"
            onclick={() => attempt('dismiss_session', { session: session.id })}
          />
        </AttentionRow>
      {/if}
    {/each}
  </ul>
  {#if attention.calls.length === 0}<p>No session is waiting, failed or unread.</p>{/if}
  <h3>Still running</h3>
  <ul aria-label="Still running">
    {#each attention.leftovers as leftover (`${leftover.at.session}:${leftover.at.id}`)}
      <LeftoverRow {leftover} />
    {/each}
  </ul>
  {#if attention.leftovers.length === 0}<p>No command or sub-agent runs in the background.</p>{/if}
  <Unasked hosts={hosts.away} so="this may be out of date" />
</Dialog>

<style>
  h3 {
    display: flex;
    justify-content: space-between;
    margin-bottom: var(--s1);
    font-size: var(--text-small);
  }
  h3:not(:first-child) {
    margin-top: var(--s4);
  }
  span,
  p {
    color: var(--muted);
    font-weight: 400;
  }
  ul {
    padding: 0;
  }
</style>
