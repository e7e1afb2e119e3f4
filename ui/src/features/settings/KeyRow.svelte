<!-- @component One binding, whose button records the next key that is pressed. -->
<script lang="ts">
  import { RotateCcw } from 'lucide';
  import { isRebound, usualShortcut, type Binding } from '../../core/actions/bindings.svelte';
  import IconButton from '../../kit/IconButton.svelte';
  import { describe, matches, shortcutFor } from '../../kit/shortcut';
  import { clashesOf, refusalOf } from './clashes';

  interface Props {
    binding: Binding;
    isRecording: boolean;
    /** An empty shortcut means none. */
    onbind: (shortcut: string, losers: Binding[]) => void;
  }

  let { binding, isRecording = $bindable(), onbind }: Props = $props();
  let button: HTMLElement;
  let refusal = $state<string>();
  /** A key that others have, until the user says who gets it. */
  let contested = $state<string>();

  const holders = $derived(clashesOf(binding, contested));
  const key = $derived(describe(binding.shortcut ?? ''));

  function record() {
    [refusal, contested, isRecording] = [undefined, undefined, !isRecording];
    // On macOS a click gives a button no focus.
    button.focus();
  }

  function propose(shortcut: string) {
    isRecording = false;
    if (clashesOf(binding, shortcut).length > 0) contested = shortcut;
    else onbind(shortcut, []);
    button.focus();
  }

  function settle(isTaken: boolean) {
    if (isTaken && contested) onbind(contested, holders);
    contested = undefined;
    button.focus();
  }

  function onkeydown(event: KeyboardEvent) {
    const shortcut = shortcutFor(event);
    if (!isRecording || !shortcut || matches('Tab', event)) return;
    event.preventDefault();
    refusal = undefined;
    if (matches('Escape', event)) isRecording = false;
    else if (matches('Backspace', event)) propose('');
    else if (!(refusal = refusalOf(binding, shortcut))) propose(shortcut);
  }
</script>

<li>
  <span class="title truncate" title={binding.id}>{binding.title}</span>
  {#if isRebound(binding.id)}
    <IconButton
      name="Reset {binding.title}"
      icon={RotateCcw}
      size={12}
      onclick={() => propose(usualShortcut(binding.id) ?? '')}
    />
  {/if}
  <button
    class="button quiet key"
    aria-label="{binding.title}: {key || 'None'}"
    aria-pressed={isRecording}
    bind:this={button}
    onclick={record}
    onblur={() => isRecording && ([isRecording, refusal] = [false, undefined])}
    {onkeydown}
  >
    {#if isRecording}Press a key…{:else if key}<kbd>{key}</kbd>{:else}None{/if}
  </button>
  {#if refusal}
    <p class="failure" role="alert">{refusal} Press another.</p>
  {:else if contested && holders.length > 0}
    <p role="alert">
      <span class="title">
        {describe(contested)} is the key of “{holders.map(({ title }) => title).join('” and “')}”.
      </span>
      <button class="button" onclick={() => settle(false)}>Cancel</button>
      <button class="button primary" onclick={() => settle(true)}>Reassign</button>
    </p>
  {/if}
</li>

<style>
  li,
  p {
    display: flex;
    gap: 0 var(--s1);
    align-items: center;
    --control: 24px;
  }
  li {
    flex-wrap: wrap;
    padding-block: 1px;
  }
  .title {
    flex: 1;
  }
  .key {
    padding-inline: var(--s1);
    font-size: var(--text-small);
  }
  kbd {
    color: var(--text);
  }
  p {
    width: 100%;
    margin-block: var(--s1);
    padding: var(--s1) var(--s1) var(--s1) var(--s2);
    border-left: 2px solid var(--orange);
    border-radius: var(--radius-small);
    background: var(--inset);
    font-size: var(--text-small);
    --text-ui: var(--text-small);
  }
</style>
