<!-- @component Opens the side pane, while it is closed. -->
<script lang="ts">
  import { FileDiff, FolderTree } from 'lucide';
  import ActionButton from '../actions/ActionButton.svelte';
  import { sidePane } from '../panes/panes.svelte';
  import { showLatestChanges } from '../changes/actions';
  import { showFiles } from './actions';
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
