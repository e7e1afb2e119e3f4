<!-- @component Where a file is. One in the session's folder opens in the editor. -->
<script lang="ts">
  import { SquareArrowOutUpRight } from 'lucide';
  import { attempt } from '../../../core/attempt';
  import CopyButton from '../../../kit/CopyButton.svelte';
  import IconButton from '../../../kit/IconButton.svelte';
  import PathLabel from '../../../kit/PathLabel.svelte';
  import { openInEditor } from '../../links/open';
  import { getRoot, within } from './root';

  let { session, path }: { session: number; path: string } = $props();

  const root = getRoot();
  const inside = $derived(within(root(), path));
</script>

<div>
  <PathLabel path={inside ?? path} title={path} />
  {#if inside}
    <IconButton
      name="Open in editor"
      icon={SquareArrowOutUpRight}
      size={13}
      onclick={() => openInEditor(session, path)}
    />
  {/if}
  <CopyButton label="Copy path" copy={() => attempt('copy_text', { text: path })} />
</div>

<style>
  div {
    display: flex;
    flex: 1;
    align-items: center;
    min-width: 0;
  }
</style>
