<!-- @component The ways to branch at a message of the user's, or at an answer. -->
<script lang="ts">
  import { GitFork, Pencil, RotateCw, type IconNode } from 'lucide';
  import type { BlockRef } from '../contract';
  import Icon from '../kit/Icon.svelte';
  import { branch, type Intent } from './actions';

  let { at, on }: { at: BlockRef; on: 'message' | 'answer' } = $props();

  const type = $derived(on === 'message' ? 'before' : 'after');
</script>

{#snippet button(name: string, icon: IconNode, intent: Intent)}
  <button
    class="icon-button"
    aria-label={name}
    title={name}
    onclick={() => branch(at.session, { type, block: at.id }, intent)}
  >
    <Icon {icon} />
  </button>
{/snippet}

{#if at.parent === null}
  {#if on === 'message'}
    {@render button('Edit message', Pencil, 'edit')}
    {@render button('Send again', RotateCw, 'retry')}
  {:else}
    {@render button('Fork from here', GitFork, 'fork')}
  {/if}
{/if}
