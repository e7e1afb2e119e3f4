<!-- @component Takes the edited message, and asks whether the files should go back too. -->
<script lang="ts">
  import { tick } from 'svelte';
  import type { ForkPlan } from '../../contract';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { isComposing } from '../../kit/shortcut';
  import { counted } from '../../kit/words';
  import type { Intent } from './intent';

  type Props = {
    intent: Intent;
    plan: ForkPlan;
    text: string;
    onanswer: (text: string, undoes: boolean) => void;
  };

  let { intent, plan, text = $bindable(), onanswer }: Props = $props();

  const WORDS = {
    fork: ['Fork from here', 'Fork'],
    edit: ['Edit message', 'Send'],
    retry: ['Retry message', 'Retry'],
  } as const;
  let undoes = $state(false);
  const isEmpty = $derived(plan.message?.images.length === 0 && !text.trim());

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    if (!isEmpty) onanswer(text, undoes);
  }
</script>

<Dialog title={WORDS[intent][0]} width={560}>
  <div class="fields">
    {#if intent === 'edit'}
      <!-- svelte-ignore a11y_autofocus -->
      <textarea
        class="input"
        aria-label="Edited message"
        autofocus
        bind:value={text}
        {onkeydown}
        {@attach (field) => void tick().then(() => (field.selectionStart = field.textLength))}
      ></textarea>
    {/if}
    {#if plan.changingTurns > 0}
      <label class="choice">
        <input type="checkbox" bind:checked={undoes} />
        <span>
          Undo the files too
          <small class="muted">
            {counted(plan.changingTurns, 'turn')} from here on changed files. You see what would be undone
            first.
          </small>
        </span>
      </label>
    {/if}
    <p class="muted">This goes on in a new session. The original stays as it is.</p>
  </div>
  {#snippet footer()}
    <CancelButton />
    <button class="button primary" disabled={isEmpty} onclick={() => onanswer(text, undoes)}>
      {WORDS[intent][1]}
    </button>
  {/snippet}
</Dialog>

<style>
  .fields {
    display: grid;
    gap: var(--s3);
  }
  textarea {
    height: 140px;
    padding: var(--s2) var(--s3);
    font-size: var(--text-body);
    resize: vertical;
  }
  .choice {
    display: flex;
    gap: var(--s2);
  }
  .choice input {
    margin: 2px 0 0;
  }
  small {
    display: block;
  }
</style>
