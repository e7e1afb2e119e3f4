<!-- @component What keeps an MCP server from working: its error, or a sign-in. -->
<script lang="ts">
  import type { McpStatus } from '../../../contract';
  import { attempt } from '../../../core/attempt';
  import { call, messageOf } from '../../../core/bridge';
  import { openLink } from '../../../core/hosts/links';
  import CopyButton from '../../../kit/CopyButton.svelte';
  import Spinner from '../../../kit/Spinner.svelte';
  import Excerpt from '../parts/Excerpt.svelte';

  type Props = { session: number; status: McpStatus; onsignedin: () => unknown };
  let { session, status, onsignedin }: Props = $props();

  /** The page that the browser was sent to, while we wait for it. */
  let address = $state<string>();
  let failure = $state<string>();
  let attempts = 0;

  async function signIn() {
    const [own, server] = [++attempts, { session, name: status.name }];
    failure = undefined;
    try {
      address = await call('begin_mcp_sign_in', server);
      openLink(address, session);
      await call('finish_mcp_sign_in', server);
      onsignedin();
    } catch (error) {
      if (own === attempts) failure = messageOf(error);
    }
    if (own === attempts) address = undefined;
  }

  function cancel() {
    attempts++;
    address = undefined;
  }
</script>

{#if address}
  {const text = $derived(address)}
  <div class="buttons" role="status">
    <Spinner /> Finish signing in in your browser.
    <CopyButton label="Copy address" copy={() => attempt('copy_text', { text })} />
    <button class="button quiet" onclick={cancel}>Cancel</button>
  </div>
{:else if status.state === 'needsSignIn'}
  <div><button class="button" onclick={signIn}>Sign in</button></div>
  {#if failure}<p class="failure" role="alert">{failure}</p>{/if}
{:else if status.error ?? status.state === 'failed'}
  <p class={status.state === 'failed' ? 'failure' : 'muted'}>
    {status.error ?? 'It offers no tools, and Codex does not say why.'}
  </p>
  {#if status.stderr}<Excerpt text={status.stderr} />{/if}
{/if}
