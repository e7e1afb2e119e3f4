<!-- @component A pull request that exists: its state, its checks and its open review comments. -->
<script lang="ts">
  import { RefreshCw } from 'lucide';
  import { untrack } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import type { PullRequest, PullRequestThread, Session } from '../../contract';
  import { attempt } from '../../core/attempt';
  import { call } from '../../core/bridge';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import { Work } from '../../core/progress/work.svelte';
  import { Resource } from '../../core/resource.svelte';
  import { checkoutOf } from '../../core/sessions/checkouts.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import IconButton from '../../kit/IconButton.svelte';
  import Revealed from '../../kit/Revealed.svelte';
  import { scrollable } from '../../kit/scrollable';
  import FileLink from '../links/FileLink.svelte';
  import { goOn } from './elsewhere';
  import StateIcon from './StateIcon.svelte';
  import { summarise } from './summary';
  import type { Watch } from './watch.svelte';

  type Props = { session: Session; request: PullRequest; watch: Watch; onnew: () => void };
  let { session, request, watch, onnew }: Props = $props();

  const STATES = {
    open: 'Open',
    draft: 'Draft',
    merged: 'Merged',
    closed: 'Closed',
    unknown: 'Unknown',
  };
  const id = untrack(() => session.id);
  const work = new Work({ type: 'readChecks', session: id });
  const status = $derived(checkoutOf(session));
  const summary = $derived(summarise(request, status?.commit ?? null, !watch.failure));
  const hasEnded = $derived(request.state === 'merged' || request.state === 'closed');
  const checks = $derived(watch.failure || hasEnded ? [] : (request.checks ?? []));
  let refreshes = $state(0);
  let isRefreshing = $state(false);
  const threads = new Resource(
    () => call('pull_request_threads', { session: id }),
    () => refreshes,
  );
  const leftOut = new SvelteSet<string>();
  const keyOf = (thread: PullRequestThread) => JSON.stringify(thread);
  const chosen = $derived(threads.value?.filter((it) => !leftOut.has(keyOf(it))) ?? []);

  const open = (url: string) => attempt('open_url', { url });

  async function refresh() {
    refreshes++;
    isRefreshing = true;
    await watch.refresh(id);
    isRefreshing = false;
  }

  function sendChecks() {
    work.run('Reading the logs…', call('send_failing_checks', { session: id }), closeDialog);
  }

  function sendComments() {
    work.run(
      'Sending…',
      call('send_pull_request_threads', { session: id, threads: chosen }),
      closeDialog,
    );
  }
</script>

<Dialog title="Pull request #{request.number}" width={600}>
  <div class="branch-stack">
    <div class="selectable">
      <strong>{request.title}</strong>
      <p class="muted">
        {watch.failure ? '' : `${STATES[request.state]} · `}into <code>{request.base.branch}</code>
        of {request.base.repository}
      </p>
    </div>
    <div class="head" role="status">
      <StateIcon state={summary.state} />
      <span>{summary.words}</span>
      {#if checks.some((check) => check.state === 'failed')}
        <button class="button" disabled={!!work.doing} onclick={sendChecks}>
          Send the failures to Codex
        </button>
      {/if}
      <IconButton name="Refresh" icon={RefreshCw} disabled={isRefreshing} onclick={refresh} />
    </div>
    {#if checks.length > 0}
      <ul class="branch-rows" aria-label="Checks" {@attach scrollable}>
        {#each checks as { name, state, url }, index (index)}
          <li>
            <StateIcon {state} />
            {#if url}
              <button class="truncate fill check" title={url} onclick={() => open(url)}>
                {name}
              </button>
            {:else}<span class="truncate fill">{name}</span>{/if}
            <small class="muted state">{state}</small>
          </li>
        {/each}
      </ul>
    {/if}
    {#if threads.value?.length}
      <div class="head">
        <span>Unresolved comments</span>
        <button class="button" disabled={!!work.doing || !chosen.length} onclick={sendComments}>
          Send the comments to Codex
        </button>
      </div>
      <ul class="branch-rows threads" aria-label="Review comments" {@attach scrollable}>
        {#each threads.value as thread, index (index)}
          {const key = $derived(keyOf(thread))}
          <li>
            <input
              type="checkbox"
              aria-label="Send comment {index + 1}"
              checked={!leftOut.has(key)}
              onchange={() => leftOut.delete(key) || leftOut.add(key)}
            />
            <div class="fill selectable">
              {#if thread.path}
                <code>
                  <FileLink session={id} path={thread.path} line={thread.line ?? undefined} />
                </code>
                <small class="muted">{thread.line ? `line ${thread.line}` : 'outdated'}</small>
              {/if}
              {#each thread.comments as [author, text], at (at)}
                <p class="verbatim"><span class="muted">{author}:</span> <Revealed {text} /></p>
              {/each}
            </div>
          </li>
        {/each}
      </ul>
    {/if}
    {#if work.failure ?? watch.failure ?? threads.failure}
      <p class="failure selectable" role="alert">
        {work.failure ?? watch.failure ?? threads.failure}
      </p>
    {/if}
  </div>
  {#snippet footer()}
    {#if work.doing}<CancelButton {work} />{/if}
    {#if hasEnded}
      <button class="button" onclick={onnew}>New pull request…</button>
    {:else if status?.ahead && status.commit !== request.commit}
      <button class="button" onclick={() => goOn('git.push', id)}>Push…</button>
    {/if}
    <button class="button primary" onclick={() => open(request.url)}>Open in the browser</button>
  {/snippet}
</Dialog>

<style>
  .head {
    display: flex;
    gap: var(--s2);
    align-items: center;
    --control: 24px;
    --text-ui: var(--text-small);
  }
  .head > span {
    flex: 1;
  }
  .check {
    outline-offset: -2px;
  }
  .check:hover {
    text-decoration: underline;
  }
  .state {
    text-transform: capitalize;
  }
  .threads > li {
    align-items: start;
    padding-block: var(--s1);
  }
  .threads input {
    margin-top: 3px;
  }
</style>
