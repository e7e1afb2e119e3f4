<script lang="ts">
  import { X } from 'lucide';
  import type { Component } from 'svelte';
  import type { Session } from '../../contract';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import IconButton from '../../kit/IconButton.svelte';
  import { moveAmongTabs } from '../../kit/tabs';
  import { setRoot } from './parts/root';
  import Access from './tabs/Access.svelte';
  import Account from './tabs/Account.svelte';
  import Hooks from './tabs/Hooks.svelte';
  import Instructions from './tabs/Instructions.svelte';
  import Rules from './tabs/Rules.svelte';
  import Servers from './tabs/Servers.svelte';
  import Skills from './tabs/Skills.svelte';
  import { TABS, TITLES, type SetupTab } from './titles';

  let { session, first }: { session: Session; first: SetupTab } = $props();

  const VIEWS: Record<SetupTab, Component<{ session: number; workspace: number }>> = {
    mcp: Servers,
    skills: Skills,
    instructions: Instructions,
    rules: Rules,
    hooks: Hooks,
    access: Access,
    account: Account,
  };

  let shown = $derived(first);
  const View = $derived(VIEWS[shown]);
  const root = $derived(
    session.worktree?.root ?? sessions.workspaceWith(session.workspace)?.path ?? '',
  );
  setRoot(() => root);
</script>

<Dialog title="Codex set-up" width={780} bare>
  <header>
    <h2>Codex set-up</h2>
    <span class="muted truncate" title={root}>{root}</span>
    <IconButton name="Close" icon={X} onclick={closeDialog} />
  </header>
  <div role="tablist" aria-label="Codex set-up">
    {#each TABS as tab (tab)}
      <!-- svelte-ignore a11y_autofocus -->
      <button
        class="tab"
        role="tab"
        aria-selected={tab === shown}
        tabindex={tab === shown ? 0 : -1}
        autofocus={tab === first}
        onclick={() => (shown = tab)}
        onfocus={() => (shown = tab)}
        onkeydown={moveAmongTabs}
      >
        {TITLES[tab]}
      </button>
    {/each}
  </div>
  <div role="tabpanel" aria-label={TITLES[shown]}>
    <View session={session.id} workspace={session.workspace} />
  </div>
</Dialog>

<style>
  header {
    display: flex;
    gap: var(--s3);
    align-items: center;
    padding: var(--s3) var(--s4) var(--s2);
  }
  h2 {
    flex: none;
    font-size: var(--text-body);
  }
  header span {
    flex: 1;
    font-size: var(--text-small);
  }
  [role='tablist'] {
    display: flex;
    flex-wrap: wrap;
    gap: 2px;
    padding: 0 6px var(--s2);
    border-bottom: 1px solid var(--border);
  }
  [role='tabpanel'] {
    display: flex;
    flex-direction: column;
    height: 540px;
    min-height: 0;
  }
</style>
