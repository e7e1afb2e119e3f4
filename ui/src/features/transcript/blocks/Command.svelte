<script lang="ts">
  import { ListChecks, Terminal } from 'lucide';
  import { foundNothing, hasFailed } from '../../../core/transcript/failures';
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
  /** Durations below this are noise. */
  const SLOW_MS = 1000;
  const { line, cwd, exitCode, durationMs } = $derived(content.command);
  const folder = $derived(folderOf(content.command));
  // An exit code already says that it failed.
  const state = $derived(exitCode && entry.block.state === 'failed' ? 'done' : entry.block.state);

  const keys = $derived({
    whole: `${entry.id}`,
    open: `${entry.id}:step`,
    shut: `${entry.id}:shut`,
  });
  const startsOpen = $derived(
    !!content.byUser || entry.block.state === 'running' || hasFailed(entry.block),
  );
  const whole = $derived(transcript.isOpen(keys.whole));
  const open = $derived(
    whole || transcript.isOpen(keys.open) || (startsOpen && !transcript.isOpen(keys.shut)),
  );

  function ontoggle() {
    const opens = !open;
    transcript.setOpen(keys.open, opens);
    transcript.setOpen(keys.shut, !opens && startsOpen);
    transcript.setOpen(keys.whole, false);
  }
</script>

<div class="step">
  <Heading
    icon={content.check ? ListChecks : Terminal}
    {state}
    {open}
    {ontoggle}
    toggleLabel={content.lines > 0 ? 'Show the output' : 'Show the command'}
  >
    {#key line}<code
        class={['code', open ? 'verbatim' : 'truncate']}
        title="In {cwd}"
        {@attach open && scrollable}
        {@attach commandLinks(entry.at, folder)}
      >
        <Revealed text={line} />
      </code>{/key}
    {#snippet facts()}
      {#if content.byUser}<ByUser {entry} {line} />{/if}
      {#if content.check}<span>Check</span>{/if}
      {#if foundNothing(entry.block)}No matches{:else if exitCode}<span class="failure">
          exit {exitCode}
        </span>{/if}
      {#if durationMs && durationMs >= SLOW_MS}<span>{duration(durationMs)}</span>{/if}
    {/snippet}
  </Heading>
  {#if open && content.lines > 0}
    <div class="card inside">
      <div class="copier"><CopyBlock at={entry.at} label="Copy output" /></div>
      {#if whole || content.lines > entry.chunks}
        <button
          aria-expanded={whole}
          onclick={() => {
            transcript.setOpen(keys.open, true);
            transcript.toggle(keys.whole);
          }}
        >
          {whole ? 'Show only the end' : `Show all ${counted(content.lines, 'line')}`}
        </button>
      {/if}
      {#if whole}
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
    padding-block: 1px;
  }
  .verbatim {
    max-height: 200px;
    overflow: hidden auto;
    color: var(--text);
  }
  .card {
    position: relative;
  }
  .copier {
    position: absolute;
    top: 2px;
    right: 2px;
    z-index: 1;
    border-radius: var(--radius-small);
    background: var(--inset);
  }
  button {
    display: block;
    padding: var(--s1) var(--s3);
    color: var(--muted);
    font-size: var(--text-small);
    outline-offset: -2px;
  }
  button:hover {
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
