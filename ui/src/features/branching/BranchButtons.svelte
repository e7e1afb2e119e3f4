<!-- @component The ways to branch at a message of the user's, or at an answer. -->
<script lang="ts">
  import { GitFork, Pencil, RotateCw } from 'lucide';
  import type { BlockRef } from '../../contract';
  import IconButton from '../../kit/IconButton.svelte';
  import { branch } from './actions';
  import type { Intent } from './intent';

  let { at, on }: { at: BlockRef; on: 'message' | 'answer' } = $props();

  const type = $derived(on === 'message' ? 'before' : 'after');
  const begin = (intent: Intent) => branch(at.session, { type, block: at.id }, intent);
</script>

{#if at.parent === null}
  {#if on === 'message'}
    <IconButton name="Edit message" icon={Pencil} onclick={() => begin('edit')} />
    <IconButton name="Send again" icon={RotateCw} onclick={() => begin('retry')} />
  {:else}
    <IconButton name="Fork from here" icon={GitFork} onclick={() => begin('fork')} />
  {/if}
{/if}
