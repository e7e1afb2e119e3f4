<script lang="ts">
  import { ArrowUp, Square } from 'lucide';
  import { untrack } from 'svelte';
  import { hintFor, isEnabled } from '../actions/registry';
  import { isComposing } from '../actions/shortcut';
  import Icon from '../kit/Icon.svelte';
  import { stop } from '../sessions/actions';
  import { sessions } from '../sessions/sessions.svelte';
  import { drafts, focusComposer, sendDraft } from './composer.svelte';
  import MessageField from './MessageField.svelte';
  import QueueList from './QueueList.svelte';

  const session = $derived(sessions.activeId);
  const text = $derived(session === null ? '' : (drafts.get(session) ?? ''));
  const running = $derived(isEnabled(stop));
  const placeholder = $derived.by(() => {
    if (session === null) return 'Start a session to write to Codex';
    return running ? 'Write a follow-up, to send when this turn ends' : 'Ask Codex';
  });

  $effect(() => {
    // A double click on a tab both switches to it and renames it.
    if (session !== null && !untrack(() => sessions.renaming)) focusComposer();
  });

  function send() {
    if (session !== null) sendDraft(session);
    focusComposer();
  }

  function interrupt() {
    stop.run({});
    focusComposer();
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    send();
  }
</script>

{#if session !== null}<QueueList {session} />{/if}

<div class="composer">
  <MessageField
    bind:value={() => text, (typed) => session !== null && drafts.set(session, typed)}
    disabled={session === null}
    {placeholder}
    {onkeydown}
  />
  <div class="tools">
    {#if running}
      <button class="button" aria-label="Stop" title={hintFor(stop)} onclick={interrupt}>
        <Icon icon={Square} size={11} /> Stop
      </button>
    {/if}
    <button
      class="icon-button primary"
      aria-label="Send"
      title={running ? 'Queue (Enter)' : 'Send (Enter)'}
      disabled={!/\S/.test(text)}
      onclick={send}
    >
      <Icon icon={ArrowUp} size={15} />
    </button>
  </div>
</div>

<style>
  .composer {
    border: 1px solid var(--border-strong);
    border-radius: 10px;
    background: var(--raised);
  }
  .composer:focus-within {
    border-color: var(--accent);
  }
  .tools {
    display: flex;
    gap: 6px;
    justify-content: end;
    padding: 0 var(--s2) var(--s2);
  }
  .icon-button {
    width: var(--control);
    height: var(--control);
  }
  .icon-button:disabled {
    background: var(--selected);
    color: var(--muted);
    opacity: 1;
  }
</style>
