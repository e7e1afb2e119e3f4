<script lang="ts">
  import { Terminal } from 'lucide';
  import type { BlockProps } from '../../../core/transcript/props';
  import { getTranscript } from '../../../core/transcript/transcript.svelte';
  import Heading from '../../../kit/Heading.svelte';
  import Revealed from '../../../kit/Revealed.svelte';
  import { scrollable } from '../../../kit/scrollable';
  import { counted, duration } from '../../../kit/words';
  import { folderOf } from '../../links/folder';
  import { commandLinks, outputLinks } from '../../links/output';
  import ByUser from './ByUser.svelte';
  import CopyBlock from './CopyBlock.svelte';
  import OutputViewer from './OutputViewer.svelte';

  let { entry, content }: BlockProps<'command'> = $props();

  const transcript = getTranscript();
  const key = $derived(`${entry.id}`);
  const open = $derived(transcript.isOpen(key));
  const { line, cwd, exitCode, durationMs } = $derived(content.command);
  const folder = $derived(folderOf(content.command));
  // An exit code already says that it failed.
  const state = $derived(exitCode && entry.block.state === 'failed' ? 'done' : entry.block.state);
</script>

<div class="card">
  <Heading icon={Terminal} {state}>
    {#key line}<code
        class="verbatim code"
        title="In {cwd}"
        {@attach scrollable}
        {@attach commandLinks(entry.at, folder)}
      >
        <Revealed text={line} />
      </code>{/key}
    {#snippet facts()}
      {#if content.byUser}<ByUser {entry} {line} />{/if}
      {#if exitCode !== null}<span class={{ failure: exitCode !== 0 }}>exit {exitCode}</span>{/if}
      {#if durationMs !== null}<span>{duration(durationMs)}</span>{/if}
      {#if content.lines > 0}<CopyBlock at={entry.at} label="Copy output" />{/if}
    {/snippet}
  </Heading>
  {#if content.lines > 0}
    <div class="well">
      {#if open || content.lines > entry.chunks}
        <button aria-expanded={open} onclick={() => transcript.toggle(key)}>
          {open ? 'Show only the end' : `Show all ${counted(content.lines, 'line')}`}
        </button>
      {/if}
      {#if open}
        <OutputViewer {entry} lines={content.lines} />
      {:else}
        <div
          class="tail code"
          {@attach scrollable}
          {@attach (host) => entry.markup.show(host, 'output')}
          {@attach outputLinks(entry.at, entry.block, '.chunk', content.lines - entry.chunks)}
        ></div>
      {/if}
    </div>
  {/if}
</div>

<style>
  code {
    display: block;
    max-height: 200px;
    padding-block: 1px;
    overflow: hidden auto;
  }
  button {
    display: block;
    width: 100%;
    padding: var(--s1) var(--s3);
    color: var(--muted);
    font-size: var(--text-small);
    outline-offset: -2px;
  }
  button:hover {
    background: var(--hover);
    color: var(--text);
  }
  .tail {
    padding: 6px var(--s3);
    overflow-x: auto;
    white-space: pre;
    tab-size: 8;
    outline-offset: -2px;
  }
  button + .tail {
    padding-top: 0;
  }
  .tail :global(.chunk) {
    min-height: var(--code-row);
  }
</style>
