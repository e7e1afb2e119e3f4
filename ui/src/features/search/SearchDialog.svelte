<!-- @component Searches every session. It reopens as it was left, to try the next result. -->
<script lang="ts" module>
  import type { SearchFilter } from '../../contract';

  let text = $state('');
  const filter = $state<SearchFilter>({ workspace: null, session: null, kind: null });
</script>

<script lang="ts">
  import { X } from 'lucide';
  import { attempt } from '../../core/attempt';
  import { focusComposer } from '../../core/focus';
  import { placeName } from '../../core/hosts/hosts.svelte';
  import Unasked from '../../core/hosts/Unasked.svelte';
  import { sessions, titleOf } from '../../core/sessions/sessions.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import EmptyState from '../../kit/EmptyState.svelte';
  import Icon from '../../kit/Icon.svelte';
  import ListOption from '../../kit/ListOption.svelte';
  import { isComposing } from '../../kit/shortcut';
  import { counted } from '../../kit/words';
  import { finding } from './finding.svelte';
  import ResultView from './ResultRow.svelte';
  import { KINDS, resultRows, type ResultRow } from './results';
  import { Searching } from './searching.svelte';

  const PAGE = 50;
  /** The core gives no more than this. */
  const MAX_LIMIT = 1000;

  filter.session = null;
  if (!sessions.workspaceWith(filter.workspace)) filter.workspace = null;

  const search = $derived({ text, filter: { ...filter } });
  // Each of these is set below, and starts afresh with each search.
  let limit = $derived(search && PAGE);
  let chosen = $derived<number | undefined>(search && undefined);

  const question = $derived(text.trim() ? { ...search, limit } : undefined);
  const answer = new Searching(() => question);
  const results = $derived(answer.results);
  const isCut = $derived(!!results?.more && limit >= MAX_LIMIT);
  const rows = $derived(results ? resultRows({ ...results, more: results.more && !isCut }) : []);
  /** A session's own row is first only when its title is what matched. */
  const selected = $derived(
    Math.min(rows.length - 1, chosen ?? (results?.groups[0]?.title ? 0 : 1)),
  );
  const within = $derived(filter.session === null ? undefined : sessions.byId.get(filter.session));
  let field: HTMLInputElement;

  async function choose(row: ResultRow | undefined) {
    if (row?.type === 'more') limit = Math.min(MAX_LIMIT, 2 * limit);
    else if (row?.type === 'within') filter.session = row.session;
    else if (row) {
      closeDialog();
      if (!(await attempt('view_session', { session: row.session }))) return;
      if (row.type === 'session') focusComposer();
      else finding.open(row.session, row.hit.snippet[1] ?? text, row.hit.spot);
    }
  }

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    const by = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key];
    if (by) chosen = Math.max(0, Math.min(rows.length - 1, selected + by));
    else if (event.key === 'Enter') answer.settled().then(() => choose(rows[selected]));
    else return;
    event.preventDefault();
  }

  function leaveSession() {
    filter.session = null;
    field.focus();
  }
</script>

<Dialog title="Search all sessions" width={760}>
  <div class="fields">
    <input
      class="input"
      role="combobox"
      aria-label="Search for"
      aria-expanded={rows.length > 0}
      aria-controls="search-results"
      aria-activedescendant={selected < 0 ? undefined : `search-result-${selected}`}
      placeholder="Words, names, paths"
      spellcheck="false"
      bind:this={field}
      bind:value={text}
      {onkeydown}
      {@attach (input) => void queueMicrotask(() => (input.focus(), input.select()))}
    />
    {#if within}
      <button class="button" aria-label="Search other sessions too" onclick={leaveSession}>
        <span class="truncate">{titleOf(within)}</span><Icon icon={X} size={12} />
      </button>
    {:else}
      <select class="input" aria-label="Workspace" bind:value={filter.workspace}>
        <option value={null}>All workspaces</option>
        {#each sessions.workspaces as workspace (workspace.id)}
          <option value={workspace.id}>{placeName(workspace)}</option>
        {/each}
      </select>
    {/if}
    <select class="input" aria-label="Kind" bind:value={filter.kind}>
      <option value={null}>Everything</option>
      {#each Object.entries(KINDS) as [kind, { all }] (kind)}<option value={kind}>
          {all}
        </option>{/each}
    </select>
  </div>
  {#if results?.indexing}
    {const indexing = $derived(results.indexing)}
    <p class="muted" role="status">
      <progress value={indexing.sessionsDone} max={indexing.sessions}></progress>
      Indexing: {indexing.sessionsDone} of {counted(indexing.sessions, 'session')},
      {counted(indexing.blocksDone, 'block')}. More results may come.
    </p>
  {/if}
  <Unasked hosts={answer.unasked} so="the sessions there were not searched" />
  <div class="results">
    {#if answer.failure}
      <EmptyState title="Search failed"><p role="alert">{answer.failure}</p></EmptyState>
    {:else if rows.length > 0}
      <div id="search-results" role="listbox" aria-label="Results">
        {#each rows as row, index (index)}
          <ListOption
            id="search-result-{index}"
            selected={index === selected}
            source={results}
            style={row.type === 'session' && index > 0 ? 'margin-top: var(--s2)' : undefined}
            onclick={() => ((chosen = index), choose(row))}
          >
            <ResultView {row} />
          </ListOption>
        {/each}
      </div>
      {#if isCut}<p class="muted">There are more. Add a word or a filter to reach them.</p>{/if}
    {:else if results && !results.indexing}
      <EmptyState title="No results">
        Every word has to be in the same message or output.
      </EmptyState>
    {:else if !text.trim()}
      <EmptyState title="Find anything said or done">
        Titles, messages, commands, output and changes, in open and closed sessions. Part of a name
        or a path is enough.
      </EmptyState>
    {/if}
  </div>
</Dialog>

<style>
  .fields {
    display: flex;
    gap: var(--s2);
  }

  input {
    flex: 1;
  }

  select,
  button {
    width: 140px;
    text-overflow: ellipsis;
  }

  p.muted {
    display: flex;
    gap: var(--s2);
    align-items: center;
    padding-top: var(--s2);
    font-size: var(--text-small);
  }

  progress {
    width: 80px;
    accent-color: var(--accent-solid);
  }

  .results {
    display: flex;
    flex-direction: column;
    height: min(480px, 80vh - 140px);
    margin: var(--s3) calc(-1 * var(--s2)) 0;
    overflow-y: auto;
  }
</style>
