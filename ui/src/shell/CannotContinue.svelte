<!-- @component Why a session can be read but cannot go on, and the ways forward. -->
<script lang="ts">
  import { Lock, TriangleAlert } from 'lucide';
  import type { Session } from '../contract';
  import ActionButton from '../core/actions/ActionButton.svelte';
  import { attempt } from '../core/attempt';
  import { sessions } from '../core/sessions/sessions.svelte';
  import { withProgress } from '../core/toasts.svelte';
  import { forkSession } from '../features/branching/actions';
  import { locateWorkspace } from '../features/sessions/actions';
  import Callout from '../kit/Callout.svelte';

  let { session }: { session: Session } = $props();

  const held = $derived(session.hindrance === 'threadHeld');
  let busy = $state(false);

  async function run(command: 'reconnect' | 'replace_lost_thread' | 'restore_worktree') {
    busy = true;
    const args = { session: session.id };
    const done = attempt(command, args);
    if (command !== 'restore_worktree') await withProgress('Opening the session…', done);
    else await withProgress('Checking out…', done, { type: 'restoreWorktree', ...args });
    busy = false;
  }
</script>

{#snippet remedy(name: string, command: Parameters<typeof run>[0], primary = false)}
  <button class={['button', { primary }]} disabled={busy} onclick={() => run(command)}>
    {name}
  </button>
{/snippet}

<Callout label="This session cannot go on" icon={held ? Lock : TriangleAlert} isFault={!held}>
  {#if held}
    <h2>Another program is using this thread</h2>
    <p>Codex lets one program write to a thread at a time. Close it there, or go on in a fork.</p>
    <div class="buttons">
      <ActionButton action={forkSession} primary />
      {@render remedy('Try again', 'reconnect')}
    </div>
  {:else if session.hindrance === 'threadGone'}
    <h2>Codex no longer has this thread</h2>
    <p>The transcript stays here. In a new thread, the agent starts without it.</p>
    <div class="buttons">
      {@render remedy('Go on in a new thread', 'replace_lost_thread', true)}
      {@render remedy('Try again', 'reconnect')}
    </div>
  {:else if session.worktree}
    <h2>This session's worktree is gone</h2>
    <p>
      It was in <code>{session.worktree.folder}</code>. Making it again brings back what was
      committed to <code>{session.worktree.branch}</code>.
    </p>
    <div class="buttons">{@render remedy('Make it again', 'restore_worktree', true)}</div>
  {:else}
    <h2>The workspace's folder is gone</h2>
    <p>It was at <code>{sessions.workspace?.path}</code>. If it has moved, say where to.</p>
    <div class="buttons">
      <ActionButton action={locateWorkspace} primary />
      {@render remedy('Try again', 'reconnect')}
    </div>
  {/if}
</Callout>
