<!-- @component A line about a session, which a click shows, with room for one control. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { sessions, titleOf } from '../../core/sessions/sessions.svelte';
  import { showSession } from '../../core/sessions/show';
  import { closeDialog } from '../../kit/dialogs';
  import { placeOf } from './attention.svelte';

  interface Props {
    session: number;
    /** What in the session it is about. Without this, it is about the session. */
    subject?: string;
    mono?: boolean;
    note: string;
    mark: Snippet;
    children?: Snippet;
    /** Goes on a line of its own. */
    below?: Snippet;
  }

  let { session, subject, mono, note, mark, children, below }: Props = $props();

  const known = $derived(sessions.byId.get(session));
  const title = $derived(known ? titleOf(known) : '');
</script>

<li>
  <button class="go" onclick={() => (closeDialog(), showSession(session))}>
    {@render mark()}
    <span class="text">
      <span class={['truncate', { mono }]} title={subject}>{subject ?? title}</span>
      <small class="truncate muted">
        {[note, placeOf(session), subject && title].filter(Boolean).join(' · ')}
      </small>
    </span>
  </button>
  {@render children?.()}
  {@render below?.()}
</li>

<style>
  li,
  .go {
    display: flex;
    gap: var(--s3);
    align-items: center;
    border-radius: var(--radius-small);
  }
  li {
    flex-wrap: wrap;
    row-gap: 0;
    margin-inline: calc(-1 * var(--s2));
    padding-right: var(--s2);
  }
  li:hover,
  li:focus-within {
    background: var(--hover);
  }
  .go {
    flex: 1;
    min-width: 0;
    padding: 6px var(--s2);
    outline-offset: -2px;
  }
  .text {
    display: grid;
  }
</style>
