<!-- @component Why Codex cannot work, and the remedy. -->
<script lang="ts">
  import { KeyRound, TriangleAlert } from 'lucide';
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import { attempt } from '../../core/attempt';
  import { hostOf } from '../../core/hosts/hosts.svelte';
  import Callout from '../../kit/Callout.svelte';
  import CopyButton from '../../kit/CopyButton.svelte';
  import { scrollable } from '../../kit/scrollable';
  import { openLog, showDiagnostics } from '../diagnostics/actions';
  import { openSettings } from '../settings/actions';
  import { backendOf } from './backends.svelte';
  import SignIn from './SignIn.svelte';

  let { workspace }: { workspace: number } = $props();

  const INSTALL = 'npm install -g @openai/codex';
  const state = $derived(backendOf(workspace));
  const host = $derived(hostOf(workspace));
  const there = $derived(host ? ` on ${host.name}` : '');
</script>

<Callout
  label="Codex needs attention"
  icon={state.type === 'signedOut' ? KeyRound : TriangleAlert}
  isFault={state.type !== 'signedOut'}
>
  {#if state.type === 'signedOut'}
    <h2>Sign in to Codex{there}</h2>
    <SignIn {workspace} error={state.error} />
  {:else}
    {#if state.type === 'missing'}
      <h2>Codex was not found{there}</h2>
      <p>
        Lectern tried to run <code>{state.command}</code>. Install Codex, or set
        <code>backend_command</code>
        in {host ? 'that host’s own settings, which Diagnostics names,' : 'the settings'} to where it
        is.
      </p>
      <div class="detail">
        <pre>{INSTALL}</pre>
        <CopyButton copy={() => attempt('copy_text', { text: INSTALL })} />
      </div>
    {:else if state.type === 'badConfig'}
      <h2>Codex cannot read its configuration{there}</h2>
      <p>Correct Codex's <code>config.toml</code>, then try again.</p>
      <div class="detail"><pre class="verbatim" {@attach scrollable}>{state.detail}</pre></div>
    {:else if state.type === 'crashing'}
      <h2>Codex keeps stopping{there}</h2>
      <p>It exited several times in a row, so it will not start again until you ask.</p>
      {#if state.stderr}<div class="detail">
          <pre class="verbatim" {@attach scrollable}>{state.stderr}</pre>
        </div>{/if}
    {:else if state.type === 'unusable'}
      <h2>Codex cannot start{there}</h2>
      <p>{state.message}</p>
    {/if}
    <div class="buttons">
      <button class="button primary" onclick={() => attempt('restart_backend', { workspace })}>
        Retry
      </button>
      {#if host}
        <ActionButton action={showDiagnostics} />
      {:else}
        <ActionButton action={openSettings} />
        <ActionButton action={openLog} />
      {/if}
    </div>
  {/if}
</Callout>

<style>
  .detail {
    display: flex;
    align-items: center;
    padding-right: var(--s1);
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
    background: var(--page);
  }
  pre {
    flex: 1;
    max-height: 140px;
    padding: var(--s2) var(--s3);
    overflow: hidden auto;
  }
</style>
