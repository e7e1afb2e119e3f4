<script lang="ts">
  import BranchButtons from '../../branching/BranchButtons.svelte';
  import Markdown from '../markup/Markdown.svelte';
  import CopyBlock from './CopyBlock.svelte';
  import type { BlockProps } from './props';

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
