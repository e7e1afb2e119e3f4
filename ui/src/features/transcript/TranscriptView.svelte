<!-- @component One transcript, for its whole life: key it by `transcript`. -->
<script lang="ts">
  import { ArrowDown } from 'lucide';
  import { untrack } from 'svelte';
  import { hintFor } from '../../core/actions/registry';
  import { attempt } from '../../core/attempt';
  import { focusComposer } from '../../core/focus';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import { setTranscript, type Transcript } from '../../core/transcript/transcript.svelte';
  import Icon from '../../kit/Icon.svelte';
  import { settings } from '../settings/settings.svelte';
  import { goToEnd } from './actions';
  import { folded } from './blocks/fold';
  import ItemView from './blocks/ItemView.svelte';
  import EmptyTranscript from './EmptyTranscript.svelte';
  import FoldLine from './FoldLine.svelte';
  import { Scroller } from './scroller.svelte';

  const props: { transcript: Transcript } = $props();
  const transcript = setTranscript(untrack(() => props.transcript));
  const scroller = new Scroller(transcript);

  const items = $derived(folded(transcript.listed, (entry) => transcript.isFolded(entry)));
  const isFresh = $derived(
    transcript.rows.span?.rows.every(
      ({ block: { content } }) => content.kind === 'notice' && content.notice.type === 'thread',
    ),
  );
  const following = $derived(transcript.place === null);

  $effect(() => {
    const folds = settings.values?.fold_turns ?? true;
    if (folds !== transcript.folds) attempt('set_folding', { folds });
  });
  $effect.pre(() => {
    void items;
    untrack(() => scroller.noticeScrolling());
  });
  $effect(() => {
    void [items, following, transcript.jumps];
    // Still before the paint, but outside this effect, where nothing can be flushed.
    queueMicrotask(() => scroller.settle());
  });

  /** What the user unfolds should not push itself out of view, but a running step is followed. */
  function holdOnUnfold({ target }: Event) {
    const closed = '[aria-expanded=false], .toggles:has([aria-expanded=false])';
    if (!(target instanceof Element && target.closest(closed))) return;
    if (sessions.active?.turnStartedAt === null || target.closest('[data-fold]')) scroller.hold();
  }

  function jump() {
    transcript.goToEnd();
    focusComposer();
  }
</script>

<!-- It takes the focus so that keys scroll it. Rows come and go with scrolling, which is no news. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div
  role="log"
  aria-label="Transcript"
  aria-live="off"
  tabindex="0"
  onclickcapture={holdOnUnfold}
  {@attach (log) => scroller.attach(log)}
>
  <div class="column selectable">
    {#each items as item (item[0])}
      <!-- A waiting request always exists, so that a half-filled form is never lost. -->
      {const waits = $derived(item[0].block.state === 'waiting')}
      {const height = $derived(waits ? undefined : scroller.emptyHeight(item[0].id))}
      <div
        class="slot"
        data-first={item[0].id}
        data-last={item.at(-1)?.id}
        style:height={height === undefined ? undefined : `${height}px`}
      >
        {#if height === undefined}
          {#if item[0].fold && transcript.folds}<FoldLine
              entry={item[0]}
              fold={item[0].fold}
            />{/if}
          {#if !transcript.isHidden(item[0])}<ItemView {item} />{/if}
        {/if}
      </div>
    {/each}
  </div>
  <div class="strut"></div>
</div>

{#if isFresh}<EmptyTranscript />{/if}

{#if scroller.away}
  <button class="button" aria-label={goToEnd.title} title={hintFor(goToEnd)} onclick={jump}>
    <Icon icon={ArrowDown} size={13} />
    {goToEnd.title}
  </button>
{/if}

<style>
  [role='log'] {
    inset: 0;
    /* As wide as the scroll bar, so that the column lines up with the composer. */
    padding-left: 10px;
    overflow: hidden scroll;
    outline-offset: -2px;
    contain: strict;
  }
  .column {
    max-width: calc(var(--column) - 20px);
    padding: var(--s3) 14px var(--s4);
  }
  .strut {
    position: absolute;
    top: 0;
    left: 0;
    width: 1px;
  }
  .slot {
    display: flow-root;
  }
  button {
    bottom: var(--s3);
    left: 50%;
    border-radius: 14px;
    box-shadow: var(--shadow);
    translate: -50%;
  }
</style>
