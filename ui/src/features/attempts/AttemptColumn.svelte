<!-- @component An attempt's answer and diff, as three rows of its parent's grid. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { ChangedFile, Session } from '../../contract';
  import { attempt } from '../../core/attempt';
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import { isBusy, labelOf } from '../../core/sessions/attempts';
  import { now } from '../../kit/clock';
  import VerdictMark from '../checks/VerdictMark.svelte';
  import { showMarkdown } from '../embeds/show';
  import Diffs from './Diffs.svelte';
  import { versionOf, watchProgress } from './progress.svelte';
  import Size from './Size.svelte';

  let { session }: { session: Session } = $props();

  const id = untrack(() => session.id);
  const progress = watchProgress(() => session);
  const version = $derived(versionOf(session, progress.value));
  const setback = $derived(progress.value?.setback);
  const answer = new Resource(
    () => call('rendered_answer', { session: id }),
    () => (session.turnStartedAt === null ? version : now()),
  );
  const html = $derived(answer.value?.join(''));
  let files = $state.raw<ChangedFile[]>([]);
</script>

<section aria-label="Attempt {session.attempt?.number}">
  <header>
    <h3 class="truncate">{labelOf(session)}</h3>
    <VerdictMark {session} />
    <Size {files} />
  </header>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="answer selectable" tabindex="0">
    {#if session.setupUnfinished && !session.settingUp}
      <p class="note">
        Its set-up did not finish.
        <button
          class="button"
          disabled={isBusy(session)}
          onclick={() => attempt('rerun_setup', { session: id })}
        >
          Run set-up again
        </button>
      </p>
    {/if}
    {#if setback?.type === 'failed'}<p class="note failure">{setback.message}</p>{/if}
    {#if html}
      {#key html}
        <div
          class="markdown"
          {@attach untrack(() => showMarkdown(answer.value ?? [], { session: id }))}
        ></div>
      {/key}
    {:else if !setback || setback.type === 'stopped'}
      <p class="muted">{answer.failure ?? (isBusy(session) ? 'No answer yet.' : 'No answer.')}</p>
    {/if}
  </div>
  <Diffs
    session={id}
    scope={{ type: 'session' }}
    {version}
    empty={isBusy(session) ? 'No changes yet.' : 'It has changed nothing.'}
    onlist={(listed) => (files = listed)}
  />
</section>

<style>
  section {
    display: grid;
    grid-row: span 3;
    grid-template: subgrid / minmax(0, 1fr);
    min-width: 0;
  }
  section:not(:last-child) {
    border-right: 1px solid var(--border);
  }
  header {
    display: flex;
    gap: var(--s2);
    align-items: center;
    padding: var(--s2) var(--s3) var(--s1);
  }
  h3 {
    font-size: var(--text-ui);
  }
  .answer {
    max-height: 20vh;
    padding: 0 var(--s3) var(--s2);
    overflow: hidden auto;
    border-bottom: 1px solid var(--border);
    outline-offset: -2px;
    --text-body: var(--text-ui);
  }
  .note {
    margin-bottom: var(--s2);
    --control: 24px;
  }
</style>
