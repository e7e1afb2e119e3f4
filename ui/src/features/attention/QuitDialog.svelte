<!-- @component Names what quitting would stop, lose or wait for. Closing it answers no. -->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import type { OperationKind } from '../../contract';
  import { alerts } from '../../core/alerts.svelte';
  import { attempt } from '../../core/attempt';
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import StateMark from '../../core/sessions/StateMark.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import { reports } from '../commit/reports';
  import { attention } from './attention.svelte';
  import AttentionRow from './AttentionRow.svelte';
  import LeftoverRow from './LeftoverRow.svelte';
  import ProgramRows from './ProgramRows.svelte';

  const DOING: Record<OperationKind, string> = {
    switch: 'Switching the branch',
    pull: 'Pulling',
    undo: 'Undoing changes',
    redo: 'Redoing changes',
    apply: 'Applying to the workspace',
    update: 'Updating from the workspace',
    removeWorktree: 'Removing the worktree',
  };

  const working = $derived(
    [...sessions.byId.values()].filter((it) => it.turnStartedAt !== null || it.settingUp),
  );
  const found = new Resource(() => call('terminal_programs', {}));
  const programs = $derived(found.value ?? []);
  const committing = $derived(
    [...reports].filter(([, report]) => report.type === 'running').map(([session]) => session),
  );
  const stops = $derived(
    working.length + committing.length + attention.leftovers.length + programs.length > 0,
  );
  let cancel: HTMLButtonElement;

  $effect(() => cancel.focus());
  onDestroy(() => attempt('cancel_quit', {}));
</script>

<Dialog title="Quit Lectern?" width={520}>
  {#if alerts.isUnsaved}
    <p role="alert">Quitting loses what is not saved. You can export a session to keep it.</p>
    <p class="muted selectable cause">{alerts.store}</p>
  {/if}
  {#if attention.operations.length}
    <p class="muted">Lectern finishes this before it quits, so that no file is left half-way.</p>
    <ul>
      {#each attention.operations as { session, kind }, index (index)}
        <AttentionRow {session} note={DOING[kind]}>
          {#snippet mark()}<StateMark mark="running" />{/snippet}
        </AttentionRow>
      {/each}
    </ul>
  {/if}
  {#if stops}
    <p class="muted">
      Quitting stops this work.{alerts.isUnsaved ? '' : ' Your conversations are kept.'}
    </p>
    <ul>
      {#each working as { id, activity, settingUp } (id)}
        <AttentionRow
          session={id}
          note={settingUp
            ? 'Setting up its worktree'
            : activity === 'waiting'
              ? 'Waiting for you'
              : 'Working'}
        >
          {#snippet mark()}<StateMark
              mark={activity === 'waiting' ? 'waiting' : 'running'}
            />{/snippet}
        </AttentionRow>
      {/each}
      {#each committing as session (session)}
        <AttentionRow {session} note="Committing">
          {#snippet mark()}<StateMark mark="running" />{/snippet}
        </AttentionRow>
      {/each}
      {#each attention.leftovers as leftover (`${leftover.at.session}:${leftover.at.id}`)}
        <LeftoverRow {leftover} />
      {/each}
      <ProgramRows {programs} />
    </ul>
  {:else if found.value && !attention.operations.length && !alerts.isUnsaved}
    <p class="muted">Nothing is running any more.</p>
  {/if}
  {#snippet footer()}
    <button class="button" bind:this={cancel} onclick={closeDialog}>Cancel</button>
    <button class="button primary" onclick={() => attempt('request_quit', {})}>Quit</button>
  {/snippet}
</Dialog>

<style>
  .cause {
    padding-block: var(--s2);
    overflow-wrap: anywhere;
  }
  ul {
    padding: var(--s2) 0 0;
  }
  ul + p {
    margin-top: var(--s3);
  }
</style>
