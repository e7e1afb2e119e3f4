<script lang="ts">
  import { TriangleAlert } from 'lucide';
  import ActionButton from '../actions/ActionButton.svelte';
  import { runShortcut } from '../actions/registry';
  import Icon from '../kit/Icon.svelte';
  import Menu from '../kit/Menu.svelte';
  import { menu } from '../kit/menu.svelte';
  import Splitter from '../kit/Splitter.svelte';
  import Toasts from '../kit/Toasts.svelte';
  import { sidePane } from '../panes/panes.svelte';
  import SidePane from '../panes/SidePane.svelte';
  import { openLog } from './actions';
  import Conversation from './Conversation.svelte';
  import { frame, MIN_PANE, MIN_SIDEBAR } from './frame.svelte';
  import Sidebar from './Sidebar.svelte';
  import { trouble } from './trouble.svelte';
  import { undoTyping } from './typing';
  import { restoreZoom } from './zoom';

  restoreZoom();
</script>

<svelte:window onkeydowncapture={undoTyping} onkeydown={runShortcut} />

<div class="window">
  {#if trouble.store}
    <div class="banner" role="alert">
      <Icon icon={TriangleAlert} />
      <p class="selectable">{trouble.store}</p>
      <ActionButton action={openLog} />
    </div>
  {/if}
  <div class="panes">
    {#if frame.hasSidebar}
      <Sidebar width={frame.sidebarWidth} />
      <Splitter
        label="Resize the sidebar"
        side="left"
        width={frame.sidebarWidth}
        min={MIN_SIDEBAR}
        max={frame.maxSidebar}
        onresize={(width) => (frame.wantedSidebarWidth.value = width)}
      />
    {/if}
    <Conversation />
    {#if sidePane.current}
      <Splitter
        label="Resize the side pane"
        side="right"
        width={frame.paneWidth}
        min={MIN_PANE}
        max={frame.maxPane}
        onresize={(width) => (frame.wantedPaneWidth.value = width)}
      />
      <SidePane current={sidePane.current} width={frame.paneWidth} />
    {/if}
  </div>
</div>

<Toasts />
{#if menu.current}<Menu menu={menu.current} />{/if}

<style>
  .window {
    display: flex;
    flex-direction: column;
    height: 100%;
  }
  .panes {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .banner {
    display: flex;
    gap: var(--s2);
    align-items: center;
    padding: 6px var(--s3);
    border-bottom: 1px solid var(--border);
    background: color-mix(in srgb, var(--yellow) 12%, var(--page));
    color: var(--yellow);
  }
  p {
    flex: 1;
    color: var(--text);
  }
</style>
