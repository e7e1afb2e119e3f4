<script lang="ts">
  import { Send } from 'lucide';
  import { attempt } from '../../../core/attempt';
  import Disclosure from '../../../core/transcript/Disclosure.svelte';
  import type { BlockProps } from '../../../core/transcript/props';
  import BranchButtons from '../../branching/BranchButtons.svelte';
  import Thumbnails from '../../images/Thumbnails.svelte';
  import CopyBlock from './CopyBlock.svelte';
  import Details from './Details.svelte';
  import Markdown from './Markdown.svelte';
  import Time from './Time.svelte';

  let { entry, content }: BlockProps<'user'> = $props();
</script>

<div class="time"><Time time={entry.block.time} /></div>
<div class="card tinted">
  <Thumbnails session={entry.at.session} images={content.images} />
  <div class="message">
    <Markdown markup={entry.markup} />
    <div class="tools">
      {#if entry.block.state === 'done'}<BranchButtons at={entry.at} on="message" />{/if}
      <CopyBlock at={entry.at} />
    </div>
  </div>
  {#each content.lostImages as reason, index (index)}
    <p class="lost verbatim muted"><small>{reason}</small></p>
  {/each}
  {#if content.expanded}
    <Disclosure key="{entry.block.id}:sent" icon={Send}>
      {#snippet title()}What was sent{/snippet}
      <Details at={entry.at} version={entry.at.id} />
    </Disclosure>
  {/if}
  {#if entry.block.state === 'failed'}
    <div class="unsent well">
      <p class="failure">Not sent. {content.failure}</p>
      <button class="button" onclick={() => attempt('retry_message', { at: entry.at })}>
        Retry
      </button>
    </div>
  {/if}
</div>

<style>
  .time {
    height: 20px;
    padding-right: 2px;
    text-align: right;
  }
  .message {
    position: relative;
    padding: 9px 84px 9px var(--s3);
  }
  .lost {
    padding: 0 var(--s3) var(--s2);
  }
  .tools {
    display: flex;
    position: absolute;
    top: var(--s2);
    right: 6px;
  }
  .tools > :global([data-copied]) {
    background: var(--page);
  }
  .unsent {
    display: flex;
    gap: var(--s3);
    align-items: center;
    justify-content: space-between;
    padding: 6px 6px 6px var(--s3);
  }
</style>
