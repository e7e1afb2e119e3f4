<script lang="ts">
  import type { DeviceCode } from '../../contract';
  import { attempt } from '../../core/attempt';
  import { call } from '../../core/bridge';
  import { hostOf } from '../../core/hosts/hosts.svelte';
  import { Work } from '../../core/progress/work.svelte';
  import CopyButton from '../../kit/CopyButton.svelte';
  import Spinner from '../../kit/Spinner.svelte';

  let { workspace, error }: { workspace: number; error: string | null } = $props();

  /** The browser could not come back to a Codex there. */
  const host = $derived(hostOf(workspace));
  let key = $state('');
  const work = new Work();
  const busy = $derived(!!work.doing);
  /** The page that the browser was sent to, while we wait for it. */
  let address = $state<string>();
  /** What the user types on another device, while we wait for that. */
  let device = $state.raw<DeviceCode>();
  const failure = $derived(work.doing || address || device ? null : (work.failure ?? error));

  $effect(() => {
    if (error) address = device = undefined;
  });

  async function withBrowser() {
    address = await call('sign_in_with_browser', { workspace });
  }

  async function withCode() {
    device = await call('sign_in_with_code', { workspace });
  }

  async function withKey() {
    await call('sign_in_with_key', { workspace, key: key.trim() });
    key = '';
  }

  async function cancel() {
    address = device = undefined;
    await call('cancel_sign_in', { workspace });
  }
</script>

{#if address}
  {const text = $derived(address)}
  <p class="buttons"><Spinner /> Finish signing in in your browser.</p>
  <div class="address muted">
    <span>If it did not open:</span>
    <code class="truncate">{address}</code>
    <CopyButton label="Copy address" copy={() => attempt('copy_text', { text })} />
  </div>
  <div>
    <button class="button" onclick={() => work.run('Cancelling…', cancel())}>Cancel</button>
  </div>
{:else if device}
  {const { url, code } = $derived(device)}
  <p class="buttons"><Spinner /> On any device, open this page and type the code.</p>
  <div class="buttons selectable">
    <code>{url}</code>
    <CopyButton label="Copy address" copy={() => attempt('copy_text', { text: url })} />
  </div>
  <div class="buttons selectable">
    <code class="device-code">{code}</code>
    <CopyButton label="Copy code" copy={() => attempt('copy_text', { text: code })} />
  </div>
  <div class="buttons">
    <button class="button" onclick={() => attempt('open_url', { url })}>Open the page</button>
    <button class="button" onclick={() => work.run('Cancelling…', cancel())}>Cancel</button>
  </div>
{:else}
  <p class="muted">
    Codex keeps your credentials itself{host ? `, on ${host.name}` : ''}. Lectern stores none.
  </p>
  <div class="buttons">
    {#if !host}
      <button
        class="button primary"
        disabled={busy}
        onclick={() => work.run('Opening the browser…', withBrowser())}
      >
        Sign in with ChatGPT
      </button>
    {/if}
    <button
      class={['button', { primary: host }]}
      disabled={busy}
      onclick={() => work.run('Getting a code…', withCode())}
    >
      Use a device code
    </button>
    <button class="button quiet" onclick={() => attempt('restart_backend', { workspace })}>
      I signed in elsewhere
    </button>
  </div>
  <form class="buttons" onsubmit={() => work.run('Signing in…', withKey())}>
    <input
      class="input"
      type="password"
      aria-label="API key"
      placeholder="Or paste an API key"
      autocomplete="off"
      bind:value={key}
    />
    <button class="button" disabled={busy || !key.trim()}>Use API key</button>
  </form>
{/if}
{#if work.doing}<p class="buttons" role="status"><Spinner /> {work.doing}</p>{/if}
{#if failure}<p class="failure" role="alert">{failure}</p>{/if}

<style>
  input {
    flex: 1;
    max-width: 320px;
  }
  .device-code {
    font-size: var(--text-title);
    letter-spacing: 0.08em;
  }
  .address {
    display: grid;
    grid-template-columns: auto 1fr auto;
    gap: var(--s2);
    align-items: center;
  }
</style>
