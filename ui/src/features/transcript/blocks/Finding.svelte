<script lang="ts">
  import { attempt } from '../../../core/attempt';
  import type { BlockProps } from '../../../core/transcript/props';
  import Priority from '../../../kit/Priority.svelte';
  import { withComments } from '../../changes/comments.svelte';
  import FileLink from '../../links/FileLink.svelte';
  import CopyBlock from './CopyBlock.svelte';
  import Markdown from './Markdown.svelte';
  import SendButton from './SendButton.svelte';

  let { entry, content }: BlockProps<'finding'> = $props();

  const { priority, title, path, startLine, endLine } = $derived(content.finding);
  const tone = $derived(['--red', '--red', '--yellow'][priority ?? 3] ?? '--muted');
</script>

<article class="card" data-finding aria-label={title} style:--tone="var({tone})">
  <header>
    <p><Priority level={priority} /> <strong>{title}</strong></p>
    <code class="truncate">
      <FileLink session={entry.at.session} {path} line={startLine} {endLine} showsLines />
    </code>
  </header>
  <div class="tools">
    <CopyBlock at={entry.at} />
    {#if entry.at.parent === null}
      <SendButton
        class="button"
        send={() => withComments(entry.at.session, attempt('fix_finding', { at: entry.at }))}
      >
        Fix this
      </SendButton>
    {/if}
  </div>
  <div class="body"><Markdown markup={entry.markup} /></div>
</article>

<style>
  article {
    --text-body: var(--text-ui);
    --control: 24px;
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: var(--s1) var(--s2);
    align-items: start;
    margin-block: var(--s1);
    padding: var(--s2) var(--s2) 10px var(--s3);
  }
  p {
    display: flex;
    gap: var(--s2);
    align-items: baseline;
    padding-block: 2px;
  }
  code {
    display: block;
  }
  .tools {
    display: flex;
    gap: var(--s1);
  }
  .body {
    grid-column: 1 / -1;
  }
</style>
