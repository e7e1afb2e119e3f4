<script lang="ts">
  import { Maximize2, Minimize2, X } from 'lucide';
  import ActionButton from '../core/actions/ActionButton.svelte';
  import { onEscape } from '../core/escape';
  import { focusComposer } from '../core/focus';
  import { enterPane } from '../core/panes/focus';
  import { sidePane, type Pane } from '../core/panes/panes.svelte';
  import { markOf } from '../core/sessions/marks';
  import { sessions } from '../core/sessions/sessions.svelte';
  import StateMark from '../core/sessions/StateMark.svelte';
  import EmptyState from '../kit/EmptyState.svelte';
  import { moveAmongTabs } from '../kit/tabs';
  import { closePane, fillWindow } from './actions';

  let { current, width }: { current: Pane; width: number } = $props();

  const tabs = $derived(
    sidePane.panes
      .filter((pane) => pane === current || (pane.listed?.() ?? true))
      .sort((a, b) => a.title.localeCompare(b.title)),
  );
  const mark = $derived(sessions.active && markOf(sessions.active));

  $effect(() => {
    // A pane that is opened comes to the top again.
    void sidePane.openings;
    return onEscape(goBack);
  });

  function goBack() {
    const filled = sidePane.fills;
    sidePane.goBack();
    if (filled && sidePane.current) enterPane(sidePane.current.id);
    else focusComposer();
  }
</script>

<aside aria-label="Side pane" class={{ fills: sidePane.fills }} style:--width="{width}px">
  <div class="bar">
    <div role="tablist" aria-label="Panes">
      {#each tabs as pane (pane)}
        <button
          class="tab"
          role="tab"
          aria-selected={pane === current}
          tabindex={pane === current ? 0 : -1}
          onclick={() => sidePane.open(pane.id)}
          onkeydown={moveAmongTabs}
        >
          {pane.title}
        </button>
      {/each}
    </div>
    {#if sidePane.fills}
      <!-- The conversation is covered, and may come to need the user. -->
      <button class="button quiet" title="Esc" onclick={() => (sidePane.fills = false)}>
        {#if mark}<StateMark {mark} />{/if}
        Back to the conversation
      </button>
    {/if}
    <ActionButton action={fillWindow} icon={sidePane.fills ? Minimize2 : Maximize2} />
    <ActionButton action={closePane} icon={X} />
  </div>
  <div role="tabpanel" tabindex="-1" aria-label={current.title}>
    {#await current.load() then { default: Content }}
      <Content />
    {:catch error}
      <EmptyState title="This pane did not load">{error}</EmptyState>
    {/await}
  </div>
</aside>

<style>
  aside,
  [role='tabpanel'] {
    display: flex;
    flex-direction: column;
  }
  aside {
    flex: none;
    width: var(--width);
    contain: strict;
  }
  .fills {
    position: absolute;
    inset: 0;
    z-index: 21;
    width: auto;
    background: var(--page);
  }
  [role='tablist'] {
    display: flex;
    flex: 1;
    gap: 2px;
  }
  [role='tabpanel'] {
    flex: 1;
    min-height: 0;
    outline: none;
  }
</style>
