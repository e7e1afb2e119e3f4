<!-- @component Opens the terminal or the side pane, while that pane is closed. -->
<script lang="ts">
  import { FileDiff, FolderTree, SquareTerminal } from 'lucide';
  import ActionButton from '../core/actions/ActionButton.svelte';
  import { sidePane } from '../core/panes/panes.svelte';
  import { showLatestChanges } from '../features/changes/actions';
  import { showFiles } from '../features/files/actions';
  import { toggleTerminal } from '../features/terminal/actions';
  import { panel } from '../features/terminal/panel.svelte';
</script>

{#if !sidePane.current}
  <div>
    {#if !panel.isOpen}<ActionButton action={toggleTerminal} icon={SquareTerminal} />{/if}
    <ActionButton action={showFiles} icon={FolderTree} />
    <ActionButton action={showLatestChanges} icon={FileDiff} />
  </div>
{/if}

<style>
  div {
    display: flex;
    gap: var(--s1);
    margin-left: auto;
  }
</style>
