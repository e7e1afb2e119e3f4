<script lang="ts">
  import { Lightbulb } from 'lucide';
  import Disclosure from '../../../core/transcript/Disclosure.svelte';
  import type { BlockProps } from '../../../core/transcript/props';
  import Markdown from './Markdown.svelte';

  let { entry, content }: BlockProps<'reasoning'> = $props();
</script>

<div class="step">
  <Disclosure key={String(entry.id)} icon={Lightbulb} state={entry.block.state}>
    {#snippet title(open)}
      <span class="muted" dir="auto">{(!open && content.heading) || 'Reasoning'}</span>
    {/snippet}
    <div class="thought"><Markdown markup={entry.markup} /></div>
  </Disclosure>
</div>

<style>
  .thought {
    --text-body: var(--text-ui);
    margin: 2px 0 var(--s1) 14px;
    padding: 0 var(--s3) 0 15px;
    border-left: 1px solid var(--tone);
    color: var(--muted);
  }
</style>
