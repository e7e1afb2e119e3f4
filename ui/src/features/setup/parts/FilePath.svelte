<!-- @component Where a file is, and the way to the editor. -->
<script lang="ts">
  import { SquareArrowOutUpRight } from 'lucide';
  import { attempt } from '../../../core/attempt';
  import { call, messageOf } from '../../../core/bridge';
  import { toast } from '../../../core/toasts.svelte';
  import CopyButton from '../../../kit/CopyButton.svelte';
  import IconButton from '../../../kit/IconButton.svelte';
  import PathLabel from '../../../kit/PathLabel.svelte';
  import { getRoot, within } from './root';

  let { session, path }: { session: number; path: string } = $props();

  const root = getRoot();
  const inside = $derived(within(root(), path));

  async function open() {
    const said = await call('open_setup_file', { session, path }).catch(messageOf);
    if (said) toast(said);
  }
</script>

<div>
  <PathLabel path={inside ?? path} title={path} />
  <IconButton name="Open in editor" icon={SquareArrowOutUpRight} size={13} onclick={open} />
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
