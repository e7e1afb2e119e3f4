<script lang="ts">
  import type { AskpassRequest } from '../../contract';
  import { call, messageOf } from '../../core/bridge';
  import Dialog from '../../kit/Dialog.svelte';

  let { request }: { request: AskpassRequest } = $props();

  const { text, kind } = $derived(request.prompt);
  const title = $derived(
    {
      secret: /passphrase/i.test(text) ? 'Passphrase' : 'Password',
      username: 'Username',
      confirmation: 'Confirm',
    }[kind],
  );
  let typed = $state('');
  let failure = $state<string>();

  function reply(answer: string | null) {
    call('answer_askpass', { id: request.id, answer }).catch((it) => (failure = messageOf(it)));
  }
</script>

<Dialog {title} onclose={() => reply(null)}>
  <form id="askpass" onsubmit={() => reply(kind === 'confirmation' ? 'yes' : typed)}>
    <p class="selectable">{text}</p>
    {#if kind !== 'confirmation'}
      <input
        class="input"
        type={kind === 'secret' ? 'password' : 'text'}
        aria-label={title}
        autocomplete="off"
        spellcheck="false"
        bind:value={typed}
        {@attach (it) => it.focus()}
      />
      <small class="muted">It goes to the program that asks. Lectern does not store it.</small>
    {/if}
    {#if failure}<p class="failure" role="alert">{failure}</p>{/if}
  </form>
  {#snippet footer()}
    <button class="button" onclick={() => reply(null)}>Cancel</button>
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
