<!-- @component One line of the results: a session, a hit in it, or the way to more. -->
<script lang="ts">
  import { placeName } from '../../core/hosts/hosts.svelte';
  import { sessions, titleOf } from '../../core/sessions/sessions.svelte';
  import { KINDS, type ResultRow } from './results';
  import Snippet from './Snippet.svelte';

  let { row }: { row: ResultRow } = $props();

  const dates = new Intl.DateTimeFormat('en', { dateStyle: 'medium' });
</script>

{#if row.type === 'session'}
  {const session = $derived(sessions.byId.get(row.session))}
  {#if session}
    <strong class="truncate" dir="auto">
      <Snippet pieces={row.title ?? [titleOf(session)]} />
    </strong>
    <small>
      {placeName(sessions.workspaceWith(session.workspace))}
      · {dates.format(session.updatedAt)}{session.closed ? ' · Closed' : ''}
    </small>
  {/if}
{:else if row.type === 'hit'}
  {const kind = $derived(KINDS[row.hit.kind])}
  <small class="kind">{kind.one}</small>
  <span class={['truncate', { mono: kind.isCode }]} dir={kind.isCode ? 'ltr' : 'auto'}>
    <Snippet pieces={row.hit.snippet} />
  </span>
{:else}
  <small class="kind"></small>
  <span class="more">{row.type === 'within' ? 'More in this session' : 'More results'}</span>
{/if}

<style>
  .truncate {
    flex: 1;
  }

  strong {
    font-weight: 600;
  }

  small {
    flex: none;
    color: var(--muted);
    font-size: var(--text-small);
  }

  .kind {
    width: 76px;
    padding-left: var(--s2);
  }

  .more {
    color: var(--accent);
  }
</style>
