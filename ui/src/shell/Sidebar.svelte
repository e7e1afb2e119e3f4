<script lang="ts">
  import {
    Blocks,
    Command,
    FolderPlus,
    Keyboard,
    PanelLeft,
    ScrollText,
    Search,
    Server,
    Settings,
  } from 'lucide';
  import ActionButton from '../core/actions/ActionButton.svelte';
  import { sessions } from '../core/sessions/sessions.svelte';
  import { launched } from '../core/updates';
  import { openLog } from '../features/diagnostics/actions';
  import { openPalette } from '../features/palette/actions';
  import { addRemoteWorkspace } from '../features/remote/actions';
  import { searchSessions } from '../features/search/actions';
  import { addWorkspace } from '../features/sessions/actions';
  import { openSettings } from '../features/settings/actions';
  import { showSetup } from '../features/setup/actions';
  import { sessionTree, showShortcuts, toggleSidebar } from './actions';

  let { width }: { width: number } = $props();
</script>

<nav aria-label="Workspaces" style:width="{width}px">
  {#await launched then}
    <div class="bar">
      <h1>Sessions</h1>
      <ActionButton action={searchSessions} icon={Search} />
      <ActionButton action={addWorkspace} icon={FolderPlus} />
      <ActionButton action={addRemoteWorkspace} icon={Server} />
      <ActionButton action={toggleSidebar} icon={PanelLeft} />
    </div>
    {#if sessions.workspaces.length > 0}
      {const SessionTree = $derived(sessionTree.current?.default)}
      <SessionTree />
    {:else}
      <p class="muted">Your folders and their sessions will be listed here.</p>
    {/if}
    <footer>
      <ActionButton action={openSettings} icon={Settings} />
      <ActionButton action={showSetup} icon={Blocks} />
      <ActionButton action={openPalette} icon={Command} />
      <ActionButton action={showShortcuts} icon={Keyboard} />
      <ActionButton action={openLog} icon={ScrollText} />
    </footer>
  {/await}
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    background: var(--panel);
    contain: strict;
  }
  h1 {
    flex: 1;
    padding-left: 6px;
    font-size: var(--text-ui);
  }
  p {
    flex: 1;
    padding: var(--s3) 14px;
  }
  footer {
    display: flex;
    gap: var(--s1);
    margin-top: auto;
    padding: var(--s1) var(--s2);
  }
</style>
