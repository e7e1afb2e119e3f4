<!-- @component One field over every action, every session and the active session's files. -->
<script lang="ts">
  import { ChevronRight, File, MessageSquare } from 'lucide';
  import { tick } from 'svelte';
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import Icon from '../../kit/Icon.svelte';
  import ListOption from '../../kit/ListOption.svelte';
  import { moved } from '../../kit/options';
  import { describe, isComposing } from '../../kit/shortcut';
  import { actionEntries, fileEntry, sessionEntries, type PaletteEntry } from './entries';
  import { best, parse, type Kind } from './match';

  let { initial }: { initial: string } = $props();

  const KINDS = {
    action: { heading: 'Actions', icon: ChevronRight },
    session: { heading: 'Sessions', icon: MessageSquare },
    file: { heading: 'Files', icon: File },
  };
  /** Sessions get few rows where they share the list, so that the rest stays in sight. */
  const SESSION_ROWS = { shared: 6, alone: 50 };

  // Taken once, so that rows never move under the user while agents work.
  const [actions, known, session] = [actionEntries(), sessionEntries(), sessions.activeId];

  let typed = $derived(initial);
  const query = $derived(parse(typed));
  const wants = (kind: Kind) => (query.only ?? kind) === kind;
  const found = new Resource(async () => {
    const asked = query;
    if (session === null || !wants('file') || !typed.trim()) return { asked, entries: [] };
    const { files, status } = await call('palette_files', { session, query: asked.path });
    const paths = files.filter(({ isFolder }) => !isFolder);
    const warning = status.warning ?? (status.isReady ? undefined : 'Still listing the files…');
    return {
      asked,
      entries: paths.map(({ path }) => fileEntry(session, path, asked.line)),
      warning,
    };
  });
  const isSettled = $derived(found.value?.asked === query || found.failure !== undefined);

  const rows = $derived.by(() => {
    const limit = query.only ? SESSION_ROWS.alone : SESSION_ROWS.shared;
    const groups = [
      wants('action') ? best(actions, query.text, Infinity) : [],
      wants('session') ? best(known, query.text, limit) : [],
    ];
    // Sessions lead when nothing is typed, and when the first of them fits best.
    const firsts = groups.flatMap((group) => group[0] ?? []);
    if (!query.text || best(firsts, query.text, 1)[0]?.kind === 'session') groups.reverse();
    return [...groups.flat(), ...(wants('file') ? (found.value?.entries ?? []) : [])];
  });
  // Each of these is set below, and starts afresh with each query.
  let chosen = $derived(query && 0);
  let entered = $derived(query && false);
  const selected = $derived(Math.min(chosen, rows.length - 1));

  // Enter can come before the files for what was typed.
  $effect(() => {
    const row = rows[selected];
    if (entered && row && (isSettled || row.kind !== 'file')) queueMicrotask(() => choose(row));
  });

  function choose(row: PaletteEntry) {
    closeDialog();
    row.run();
  }

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    const next = moved(event.key, selected, rows.length);
    if (next !== undefined) chosen = next;
    else if (event.key === 'Enter') entered = true;
    else return;
    event.preventDefault();
  }
</script>

<Dialog title="Command palette" width={620} bare>
  <input
    role="combobox"
    aria-label="Action, session or file"
    aria-expanded={rows.length > 0}
    aria-controls="palette-rows"
    aria-activedescendant={selected < 0 ? undefined : `palette-row-${selected}`}
    placeholder="Run an action, or go to a session or a file"
    spellcheck="false"
    maxlength="250"
    bind:value={typed}
    {onkeydown}
    {@attach (input) => void tick().then(() => (input.selectionStart = initial.length))}
  />
  <div id="palette-rows" role="listbox" aria-label="Matches">
    {#each rows as row, index (index)}
      {#if row.kind !== rows[index - 1]?.kind}
        <div role="presentation" onmousedown={(event) => event.preventDefault()}>
          {KINDS[row.kind].heading}
        </div>
      {/if}
      <ListOption
        id="palette-row-{index}"
        selected={index === selected}
        source={query}
        onclick={() => choose(row)}
      >
        <span class="muted"><Icon icon={KINDS[row.kind].icon} /></span>
        <span class="truncate" dir="auto">{row.title}</span>
        <small class="truncate muted">{row.detail}</small>
        {#if row.shortcut}<kbd>{describe(row.shortcut)}</kbd>{/if}
      </ListOption>
    {/each}
  </div>
  {#if rows.length === 0}<p class="muted">{isSettled ? 'Nothing matches.' : 'Looking…'}</p>{/if}
  <footer class="muted">
    <span class={['truncate', { failure: found.failure }]} role="status">
      {found.failure ?? found.value?.warning}
    </span>
    <kbd>&gt;</kbd> actions <kbd>#</kbd> sessions <kbd>@</kbd> files
  </footer>
</Dialog>

<style>
  input {
    width: 100%;
    padding: var(--s3) var(--s4);
    border-bottom: 1px solid var(--border);
    outline: 0;
    font-size: var(--text-body);
  }
  [role='listbox'] {
    max-height: min(420px, 80vh - 90px);
    padding: var(--s1) var(--s2);
    overflow-y: auto;
    scroll-padding-top: 32px;
  }
  [role='presentation'] {
    padding: 6px var(--s2) var(--s1);
    color: var(--muted);
    font-size: var(--text-small);
    font-weight: 600;
  }
  small {
    flex: 1 0 60px;
  }
  p {
    padding: var(--s2) var(--s4) var(--s4);
  }
  footer {
    display: flex;
    gap: var(--s2);
    align-items: center;
    height: 32px;
    padding-inline: var(--s4);
    border-top: 1px solid var(--border);
    font-size: var(--text-small);
  }
  footer span {
    flex: 1;
  }
</style>
