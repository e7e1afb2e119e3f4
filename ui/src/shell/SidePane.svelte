<script lang="ts">
  import { X } from 'lucide';
  import ActionButton from '../core/actions/ActionButton.svelte';
  import { onEscape } from '../core/escape';
  import { focusComposer } from '../core/focus';
  import { sidePane, type Pane } from '../core/panes/panes.svelte';
  import EmptyState from '../kit/EmptyState.svelte';
  import { moveAmongTabs } from '../kit/tabs';
  import { closePane } from './actions';

  let { current, width }: { current: Pane; width: number } = $props();

  const tabs = $derived(
    sidePane.panes
      .filter((pane) => pane === current || (pane.listed?.() ?? true))
      .sort((a, b) => a.title.localeCompare(b.title)),
  );

  $effect(() => {
    // A pane that is opened comes to the top again.
    void sidePane.openings;
    return onEscape(() => (sidePane.goBack(), focusComposer()));
  });
</script>

<aside aria-label="Side pane" style:width="{width}px">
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
    contain: strict;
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
