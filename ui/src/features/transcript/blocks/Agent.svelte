<script lang="ts">
  import { Bot } from 'lucide';
  import Disclosure from '../../../core/transcript/Disclosure.svelte';
  import type { BlockProps } from '../../../core/transcript/props';
  import Heading from '../../../kit/Heading.svelte';
  import { counted } from '../../../kit/words';
  import NestedRows from './NestedRows.svelte';

  let { entry, content }: BlockProps<'agent'> = $props();

  const state = $derived(entry.block.state);
</script>

{#snippet title(open: boolean)}
  {content.title}
  {#if !open}<span class="muted">{content.prompt}</span>{/if}
{/snippet}

<div class="step">
  {#if content.prompt || content.children > 0}
    <Disclosure key={String(entry.id)} icon={Bot} {state} {title}>
      {#snippet facts()}{content.children > 0 ? counted(content.children, 'step') : ''}{/snippet}
      <div class="work">
        {#if content.prompt}<p class="verbatim muted">{content.prompt}</p>{/if}
        <NestedRows parent={entry.id} />
      </div>
    </Disclosure>
  {:else}
    <Heading icon={Bot} {state}>{content.title}</Heading>
  {/if}
</div>

<style>
  span {
    margin-left: var(--s1);
  }
  .work {
    --text-body: var(--text-ui);
    margin-left: 14px;
    padding-inline: 15px var(--s2);
    color: var(--text);
    border-left: 1px solid var(--border-strong);
  }
  p {
    padding-block: var(--s1);
  }
</style>
