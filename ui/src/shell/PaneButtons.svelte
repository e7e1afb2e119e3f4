<!-- @component Opens the side pane, while it is closed. -->
<script lang="ts">
  import { FileDiff, FolderTree } from 'lucide';
  import ActionButton from '../core/actions/ActionButton.svelte';
  import { sidePane } from '../core/panes/panes.svelte';
  import { showLatestChanges } from '../features/changes/actions';
  import { showFiles } from '../features/files/actions';
</script>

{#if !sidePane.current}
  <div>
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
