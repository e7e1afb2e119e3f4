<!-- @component Names what quitting would stop, lose or wait for. Closing it answers no. -->
<script lang="ts">
  import { SquareTerminal } from 'lucide';
  import { onDestroy } from 'svelte';
  import { alerts } from '../../core/alerts.svelte';
  import { attempt } from '../../core/attempt';
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import StateMark from '../../core/sessions/StateMark.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import Icon from '../../kit/Icon.svelte';
  import { counted } from '../../kit/words';
  import { reports } from '../commit/reports';
  import { attention } from './attention.svelte';
  import AttentionRow from './AttentionRow.svelte';
  import LeftoverRow from './LeftoverRow.svelte';

  /** Changes whenever the engine's list may have. */
  const version = () =>
    JSON.stringify([
      [...sessions.byId.values()].map((it) => [it.activity, it.settingUp]),
      [...reports.values()].map((it) => it.type),
      attention.leftovers.length,
      attention.operations,
    ]);
  const found = new Resource(() => call('running_work', {}), version);
  const work = $derived(found.value ?? []);
  const operations = $derived(work.filter((it) => it.kind === 'operation'));
  const stopped = $derived(work.filter((it) => it.endsWith === 'window'));
  const leftovers = $derived(
    attention.leftovers.filter(({ at }) =>
      stopped.some((it) => it.session === at.session && it.kind !== 'terminal'),
    ),
  );
  const spared = $derived(work.filter((it) => it.endsWith !== 'window' && it.kind !== 'operation'));
  const others = $derived(new Set(spared.map((it) => it.session)).size);
  let cancel: HTMLButtonElement;

  $effect(() => cancel.focus());
  onDestroy(() => attempt('cancel_quit', {}));
</script>

<Dialog title="Quit Lectern?" width={520}>
  {#if alerts.isUnsaved}
    <p role="alert">Quitting loses what is not saved. You can export a session to keep it.</p>
    <p class="muted selectable cause">{alerts.store}</p>
  {/if}
  {#if operations.length}
    <p class="muted">Lectern finishes this before it quits, so that no file is left half-way.</p>
    <ul>
      {#each operations as { session, label }, index (index)}
        <AttentionRow {session} note={label}>
          {#snippet mark()}<StateMark mark="running" />{/snippet}
        </AttentionRow>
      {/each}
    </ul>
  {/if}
  {#if stopped.length}
    <p class="muted">
      Quitting stops this work.{alerts.isUnsaved ? '' : ' Your conversations are kept.'}
    </p>
    <ul>
      {#each stopped as { session, kind, label }, index (index)}
        {#if kind === 'terminal'}
          <AttentionRow {session} subject={label} mono note="In a terminal">
            {#snippet mark()}<Icon icon={SquareTerminal} />{/snippet}
          </AttentionRow>
        {:else if kind !== 'command' && kind !== 'agent'}
          <AttentionRow {session} note={label}>
            {#snippet mark()}<StateMark mark={kind === 'waiting' ? kind : 'running'} />{/snippet}
          </AttentionRow>
        {/if}
      {/each}
      {#each leftovers as leftover (`${leftover.at.session}:${leftover.at.id}`)}
        <LeftoverRow {leftover} />
      {/each}
    </ul>
    <p class="muted">
      Keep working closes the window and lets all of it go on. You are notified when a turn ends or
      needs you.
    </p>
  {:else if found.failure}
    <p role="alert">Lectern cannot tell what still runs. {found.failure}</p>
  {:else if found.value && !operations.length && !alerts.isUnsaved}
    <p class="muted">Quitting stops nothing any more.</p>
  {/if}
  {#if others}
    <p class="muted others">Other work, in {counted(others, 'session')}, goes on either way.</p>
  {/if}
  {#snippet footer()}
    <button class="button" bind:this={cancel} onclick={closeDialog}>Cancel</button>
    {#if stopped.length}
      <button class="button" onclick={() => attempt('keep_working', {})}>Keep working</button>
    {/if}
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
  ul + p,
  .others {
    margin-top: var(--s3);
  }
</style>
