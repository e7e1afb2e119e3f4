<script lang="ts">
  import type { BlockProps } from '../../../core/transcript/props';
  import BranchButtons from '../../branching/BranchButtons.svelte';
  import CopyBlock from './CopyBlock.svelte';
  import Markdown from './Markdown.svelte';

  let { entry }: BlockProps<'assistant'> = $props();
</script>

<Markdown markup={entry.markup} />
<footer>
  {#if entry.block.state !== 'running'}
    <CopyBlock at={entry.at} />
    <BranchButtons at={entry.at} on="answer" />
  {/if}
</footer>

<style>
  footer {
    display: flex;
    height: 24px;
    margin: 2px 0 0 -5px;
  }
</style>
