<!-- @component A side question and its answer, above the composer. -->
<script lang="ts">
  import { MessageCircleQuestion, X } from 'lucide';
  import { messageOf } from '../../core/bridge';
  import { onEscape } from '../../core/escape';
  import Icon from '../../kit/Icon.svelte';
  import IconButton from '../../kit/IconButton.svelte';
  import Spinner from '../../kit/Spinner.svelte';
  import { showMarkdown } from '../embeds/show';
  import { askAside, closeAside, type Aside } from './aside.svelte';

  let { session, aside }: { session: number; aside: Aside } = $props();

  $effect(() => onEscape(() => closeAside(session)));
</script>

<section aria-label="Side question">
  <header>
    <Icon icon={MessageCircleQuestion} />
    <b class="truncate" title={aside.question}>{aside.question}</b>
    <span class="muted">Not part of the session</span>
    <IconButton name="Close the side question" icon={X} onclick={() => closeAside(session)} />
  </header>
  {#await aside.answer}
    <p class="muted" role="status"><Spinner /> Asking…</p>
  {:then blocks}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div class="markdown selectable" tabindex="0" {@attach showMarkdown(blocks, { session })}></div>
  {:catch failure}
    <p role="alert">
      <span class="failure">{messageOf(failure)}</span>
      <button class="button" onclick={() => askAside(session, aside.question)}>Ask again</button>
    </p>
  {/await}
</section>

<style>
  section {
    margin-block: var(--s2);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--inset);
  }
  header,
  p {
    display: flex;
    gap: var(--s2);
    align-items: center;
  }
  header {
    padding: var(--s1) var(--s1) 0 var(--s3);
  }
  b {
    flex: 1;
    font-weight: 500;
  }
  header span {
    font-size: var(--text-small);
    white-space: nowrap;
  }
  p,
  div {
    padding: var(--s1) var(--s3) var(--s3);
  }
  div {
    max-height: 36vh;
    overflow: hidden auto;
    outline-offset: -2px;
  }
</style>
