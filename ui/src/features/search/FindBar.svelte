<!-- @component Finds in the whole session. The core counts, since most of it is not in the page. -->
<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import type { Spot } from '../../contract';
  import { call } from '../../core/bridge';
  import { onEscape } from '../../core/escape';
  import { focusComposer } from '../../core/focus';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import type { Transcript } from '../../core/transcript/transcript.svelte';
  import MatchButtons from '../../kit/MatchButtons.svelte';
  import { isComposing, matches } from '../../kit/shortcut';
  import Spinner from '../../kit/Spinner.svelte';
  import { Answer } from './answer.svelte';
  import { finding } from './finding.svelte';
  import { NEXT_MATCH, PREVIOUS_MATCH } from './keys';
  import { keepMarked, patternFor } from './marks';
  import { Seeker } from './seeker';

  const props: { transcript: Transcript; start?: Spot } = $props();
  const { transcript, start } = untrack(() => ({ ...props }));

  const STREAMING_MS = 1000;
  const log = document.querySelector('[role=log]') as HTMLElement;
  const seeker = new Seeker(transcript, log);
  /** The match that the user is at. */
  let current = $state.raw(start && { spot: start, text: finding.text });
  /** The block that the search began at, while the index may yet give a match nearer to it. */
  let origin: number | undefined;

  const answer = new Answer(
    () => (finding.text.trim() ? finding.text : undefined),
    async (text) => {
      const finds = await call('find_in_session', { session: transcript.session, text });
      const isNew = current?.text !== text;
      if (text === finding.text && (isNew || origin !== undefined)) {
        const near = origin ?? current?.spot.path[0] ?? seeker.lastInView;
        const spot = finds.spots.findLast(({ path }) => (path[0] ?? 0) <= near) ?? finds.spots[0];
        const hasMoved = JSON.stringify(spot) !== JSON.stringify(current?.spot);
        if (isNew || hasMoved) current = spot && { spot, text };
        origin = finds.indexing ? near : undefined;
      }
      return finds;
    },
  );
  const finds = $derived(answer.latest?.value);
  const spots = $derived(finds?.spots ?? []);
  const index = $derived.by(() => {
    const wanted = JSON.stringify(current?.spot);
    const block = current?.spot.path.at(-1);
    return spots.findIndex((spot) => spot.path.at(-1) === block && JSON.stringify(spot) === wanted);
  });
  const count = $derived.by(() => {
    if (!finds || (finds.indexing && spots.length === 0)) return '';
    if (spots.length === 0) return 'No matches';
    const total = `${spots.length.toLocaleString('en')}${finds.more ? '+' : ''}`;
    return `${index < 0 ? '?' : (index + 1).toLocaleString('en')} of ${total}`;
  });

  const isBlank = $derived(answer.latest === undefined);
  $effect(() => {
    if (!current || isBlank) return;
    const { spot, text } = current;
    const pattern = patternFor(text);
    return keepMarked(log, pattern, () => seeker.range(spot, pattern));
  });
  $effect(() => {
    if (!current) return;
    const { spot, text } = current;
    const seeking = new AbortController();
    untrack(() => seeker.seek(spot, patternFor(text), seeking.signal));
    return () => seeking.abort();
  });

  // The count follows a turn as it streams, and once more as it ends.
  const isRunning = $derived(sessions.active?.turnStartedAt !== null);
  $effect(() => {
    if (!isRunning) return answer.refresh(0);
    const timer = setInterval(() => answer.refresh(0), STREAMING_MS);
    return () => clearInterval(timer);
  });
  onDestroy(() => (transcript.sought = undefined));

  async function step(by: 1 | -1) {
    // A key close behind the typing goes to the first match, not past it.
    if (current?.text !== finding.text) return answer.settled();
    await answer.settled();
    const spot = spots.at((Math.max(index, by === 1 ? -1 : 0) + by) % spots.length);
    if (spot) [current, origin] = [{ spot, text: finding.text }, undefined];
  }

  function close() {
    finding.request = undefined;
    focusComposer();
  }

  $effect(() => onEscape(close));

  // On the document, so that its keys come before any action's.
  function onkeydown(event: KeyboardEvent) {
    if (event.defaultPrevented || isComposing(event) || document.querySelector(':modal')) return;
    const inField = event.target instanceof Element && event.target.matches('.find input');
    const is = (shortcut?: string) => matches(shortcut, event);
    if (inField && is('Escape')) close();
    else if (is(NEXT_MATCH.shortcut) || (inField && is('Enter'))) step(1);
    else if (is(PREVIOUS_MATCH.shortcut) || (inField && is('Shift+Enter'))) step(-1);
    else return;
    event.preventDefault();
  }
</script>

<svelte:document {onkeydown} />

<div class="find floating" role="search">
  <div class="row">
    <input
      aria-label="Find in session"
      placeholder="Find in session"
      spellcheck="false"
      bind:value={finding.text}
      {@attach (input) => void queueMicrotask(() => (input.focus(), input.select()))}
    />
    {#if finds?.indexing}<span class="muted" title="Indexing this session"><Spinner /></span>{/if}
    <output class="muted" aria-label="Matches">{count}</output>
    <MatchButtons count={spots.length} onstep={step} onclose={close} />
  </div>
  {#if answer.latest?.failure}<p class="failure" role="alert">{answer.latest.failure}</p>{/if}
</div>

<style>
  .find {
    top: var(--s2);
    right: var(--s4);
    z-index: 2;
    width: min(360px, 100% - 2 * var(--s4));
    padding: var(--s1);
  }

  .find:has(input:focus) {
    border-color: var(--accent);
  }

  .row {
    display: flex;
    gap: var(--s1);
    align-items: center;
  }

  input {
    flex: 1;
    min-width: 0;
    height: 24px;
    padding-left: var(--s2);
    outline: none;
  }

  output {
    padding-right: var(--s1);
    font-size: var(--text-small);
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }

  p {
    padding: var(--s1) var(--s2);
    overflow-wrap: anywhere;
  }
</style>
