<!-- @component A session's title in a tab or the tree, which becomes a field to rename it. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Session } from '../../contract';
  import { attempt } from '../../core/attempt';
  import { focusComposer } from '../../core/focus';
  import { sessions, titleOf } from '../../core/sessions/sessions.svelte';
  import { isComposing } from '../../kit/shortcut';

  interface Props {
    session: Session;
    where: 'tab' | 'tree';
    /** A shorter form of the title, to show in its place. */
    label?: string;
  }

  let { session, where, label }: Props = $props();

  const editing = $derived(
    sessions.renaming?.session === session.id && sessions.renaming.where === where,
  );

  function begin(input: HTMLInputElement) {
    input.value = session.title ?? '';
    input.focus();
    input.select();
  }

  function finish(typed: string) {
    if (!editing) return;
    sessions.renaming = undefined;
    const title = typed.trim();
    if (title && title !== session.title) attempt('rename_session', { session: session.id, title });
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    event.stopPropagation();
    if (isComposing(event) || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    event.preventDefault();
    finish(event.key === 'Enter' ? event.currentTarget.value : '');
    focusComposer();
  }

  function titleIfCut({ currentTarget: text }: { currentTarget: HTMLElement }) {
    // A tab has a tooltip of its own.
    if (where === 'tree') text.title = text.scrollWidth > text.clientWidth ? titleOf(session) : '';
  }

  const keepToField = (event: Event) => event.stopPropagation();
</script>

{#if editing}
  <input
    class="input"
    aria-label="Session title"
    dir="auto"
    {@attach (input) => untrack(() => begin(input))}
    {onkeydown}
    onblur={(event) => finish(event.currentTarget.value)}
    onclick={keepToField}
    oncontextmenu={keepToField}
  />
{:else}
  <span class="truncate" dir="auto" role="presentation" onpointerenter={titleIfCut}>
    {label ?? titleOf(session)}
  </span>
{/if}

<style>
  span {
    flex: auto;
  }
  input {
    flex: 1;
    width: 160px;
    height: 22px;
    margin-left: -5px;
    padding: 0 var(--s1);
    color: var(--text);
  }
</style>
