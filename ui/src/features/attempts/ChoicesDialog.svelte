<!-- @component Asks for a model and an effort: of one more attempt, or of one that is to go on. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Session } from '../../contract';
  import { call } from '../../core/bridge';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import { Work } from '../../core/progress/work.svelte';
  import { choicesOf } from '../../core/sessions/attempts';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import ModelPickers from '../models/ModelPickers.svelte';

  const props: { session: Session; purpose: 'add' | 'retry' } = $props();
  const { session, purpose } = untrack(() => ({ ...props }));
  const { workspace } = session;

  const words = {
    add: {
      title: 'Add an attempt',
      about: 'It starts from the same files as the others did, and gets their first message.',
      doing: 'Making a worktree…',
      button: 'Start',
    },
    retry: {
      title: `Retry attempt ${session.attempt?.number}`,
      about: 'It goes on from where it stopped, and keeps what it has changed so far.',
      doing: 'Sending…',
      button: 'Retry',
    },
  }[purpose];

  const choices = $state(choicesOf(session));
  const work = new Work(purpose === 'add' ? { type: 'newWorktree', workspace } : undefined);

  function confirm() {
    const args = { session: session.id, choices: $state.snapshot(choices) };
    work.run(words.doing, call(`${purpose}_attempt`, args), closeDialog);
  }
</script>

<Dialog title={words.title}>
  <p class="muted">{words.about}</p>
  <div class="buttons">
    <ModelPickers {workspace} bind:model={choices.model} bind:effort={choices.effort} />
  </div>
  {#if work.failure}<p class="failure selectable" role="alert">{work.failure}</p>{/if}
  {#snippet footer()}
    <CancelButton {work} />
    <button class="button primary" disabled={!!work.doing} onclick={confirm}>{words.button}</button>
  {/snippet}
</Dialog>

<style>
  div {
    margin-block: var(--s3) var(--s1);
    --text-small: var(--text-ui);
  }
  div > :global(.button.quiet) {
    border-color: var(--border-strong);
    color: var(--text);
  }
</style>
