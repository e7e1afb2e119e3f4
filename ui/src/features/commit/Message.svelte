<!-- @component The commit's message, and the commit before it. -->
<script lang="ts">
  import { Sparkles } from 'lucide';
  import Icon from '../../kit/Icon.svelte';
  import type { CommitDraft } from './draft.svelte';
  import { shortId, subjectOf } from './words';

  let { draft }: { draft: CommitDraft } = $props();

  const { last, underway } = $derived(draft.view?.base ?? { last: null, underway: null });
  const isIdle = $derived(!draft.work && !draft.isReading);
  const canAmend = $derived(last !== null && (underway ?? 'rebase') === 'rebase');
</script>

<div class="message">
  <!-- svelte-ignore a11y_autofocus -->
  <textarea
    class="input"
    aria-label="Commit message"
    placeholder="Commit message"
    autofocus
    readonly={!!draft.work}
    value={draft.message}
    oninput={({ currentTarget }) => (draft.message = currentTarget.value)}></textarea>
  <div class="buttons">
    <button
      class="button quiet"
      disabled={!isIdle || !(draft.selection.choices.length || draft.amend)}
      onclick={() => draft.writeMessage()}
    >
      <Icon icon={Sparkles} size={13} />Write a message
    </button>
    {#if draft.replaced}
      <button
        class="button quiet"
        title={draft.replaced}
        onclick={() => ([draft.message, draft.replaced] = [draft.replaced ?? '', undefined])}
      >
        Restore mine
      </button>
    {/if}
    {#if canAmend}
      <label>
        <input
          type="checkbox"
          disabled={!isIdle}
          bind:checked={() => draft.amend, (amend) => draft.setAmend(amend)}
        />Amend
      </label>
    {/if}
  </div>
  {#if draft.amend && last?.pushedTo}
    <small role="note">It is on {last.pushedTo} already, so pushing it again takes force.</small>
  {/if}
</div>
{#if last}
  <section class="strip" aria-label="Last commit">
    <code>{shortId(last)}</code>
    <span class="truncate fill" title={last.message}>{subjectOf(last)}</span>
    {#if last.pushedTo}
      <span class="pushed" title="It is on {last.pushedTo}, so it cannot be undone.">Pushed</span>
    {:else if !underway}
      <button
        class="button quiet"
        aria-label="Undo commit"
        disabled={!isIdle}
        onclick={() => draft.undo()}
      >
        Undo
      </button>
    {/if}
  </section>
{/if}

<style>
  .message {
    display: grid;
    gap: var(--s1);
    margin-top: auto;
    padding: var(--s2);
    border-top: 1px solid var(--border);
    --control: 24px;
    --text-ui: var(--text-small);
  }
  textarea {
    height: clamp(64px, 18vh, 150px);
    padding: 6px var(--s2);
    resize: none;
  }
  .buttons {
    gap: 0;
  }
  label {
    display: flex;
    gap: 6px;
    align-items: center;
    margin-left: auto;
    padding-right: var(--s2);
    color: var(--muted);
    font-size: var(--text-small);
  }
  small {
    padding-inline: var(--s2);
    color: var(--yellow);
  }
  .strip {
    min-height: 33px;
    padding: var(--s1) var(--s2) var(--s1) var(--s4);
    border-top: 1px solid var(--border);
  }
  .pushed {
    padding-right: var(--s2);
  }
</style>
