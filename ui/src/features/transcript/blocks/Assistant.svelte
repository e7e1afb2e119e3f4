<!-- @component A turn's answer, or a remark on the way to it. -->
<script lang="ts">
  import { sessions } from '../../../core/sessions/sessions.svelte';
  import type { BlockProps } from '../../../core/transcript/props';
  import BranchButtons from '../../branching/BranchButtons.svelte';
  import CopyBlock from './CopyBlock.svelte';
  import Markdown from './Markdown.svelte';
  import Time from './Time.svelte';

  let { entry }: BlockProps<'assistant'> = $props();

  /** A message can turn out to be a remark, and setting a longer one smaller would take frames. */
  const SHORT_CHUNKS = 12;

  const time = $derived(entry.block.time);
  const isRemark = $derived(entry.block.stepOf !== undefined);
  // Until its turn ends, another message may yet take its place as the answer.
  const isSettled = $derived(
    entry.block.state !== 'running' && (time ?? 0) < (sessions.active?.turnStartedAt ?? Infinity),
  );
</script>

<div
  class={[isRemark ? 'remark' : 'answer', { short: entry.chunks <= SHORT_CHUNKS }]}
  data-phase={isRemark ? 'commentary' : 'answer'}
>
  <Markdown markup={entry.markup} />
  {#if !isRemark}
    <footer>
      {#if isSettled}
        <CopyBlock at={entry.at} />
        <BranchButtons at={entry.at} on="answer" />
        <span><Time {time} /></span>
      {/if}
    </footer>
  {/if}
</div>

<style>
  .answer {
    padding-block: 10px var(--s1);
  }
  .remark {
    padding-block: 6px var(--s1);
    color: color-mix(in srgb, var(--text) 55%, var(--muted));
  }
  .remark.short :global(.markdown) {
    font-size: calc(var(--text-body) - 1px);
  }
  footer {
    display: flex;
    align-items: center;
    height: 24px;
    margin: 2px 0 0 -5px;
  }
  span {
    margin-left: 6px;
  }
</style>
