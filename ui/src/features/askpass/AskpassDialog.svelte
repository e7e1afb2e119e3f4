<script lang="ts">
  import type { AskpassPrompt } from '../../contract';
  import { messageOf } from '../../core/bridge';
  import Dialog from '../../kit/Dialog.svelte';

  type Props = {
    prompt: AskpassPrompt;
    /** Our own words for who asks, since the prompt's can be a host's. */
    asker: string | undefined;
    reply: (answer: string | null) => Promise<unknown>;
  };
  let { prompt, asker, reply }: Props = $props();

  const { text, kind } = $derived(prompt);
  const secret = $derived.by(() => {
    if (/passphrase/i.test(text)) return 'Passphrase';
    return /\b(code|otp|passcode|token)\b/i.test(text) && !/password/i.test(text)
      ? 'Code'
      : 'Password';
  });
  const title = $derived({ secret, username: 'Username', confirmation: 'Confirm' }[kind]);
  let typed = $state('');
  let failure = $state<string>();

  const send = (answer: string | null) => reply(answer).catch((it) => (failure = messageOf(it)));
</script>

<Dialog {title} width={kind === 'confirmation' ? 560 : 460} onclose={() => send(null)}>
  <form id="askpass" onsubmit={() => send(kind === 'confirmation' ? 'yes' : typed)}>
    {#if asker}<p class="muted">{asker}</p>{/if}
    <p class="selectable">{text}</p>
    {#if kind !== 'confirmation'}
      <!-- svelte-ignore a11y_autofocus -->
      <input
        class="input"
        type={kind === 'secret' ? 'password' : 'text'}
        aria-label={title}
        autocomplete="off"
        spellcheck="false"
        bind:value={typed}
        autofocus
      />
      <small class="muted">It goes to the program that asks. Lectern does not store it.</small>
    {/if}
    {#if failure}<p class="failure" role="alert">{failure}</p>{/if}
  </form>
  {#snippet footer()}
    <button class="button" onclick={() => send(null)}>Cancel</button>
    <button class="button primary" form="askpass">Continue</button>
  {/snippet}
</Dialog>

<style>
  form {
    display: grid;
    gap: var(--s2);
  }
  p {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
