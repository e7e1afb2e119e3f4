<script lang="ts">
  import { TriangleAlert } from 'lucide';
  import ActionButton from '../core/actions/ActionButton.svelte';
  import { runShortcut } from '../core/actions/registry';
  import { closeTopmost } from '../core/escape';
  import { sidePane } from '../core/panes/panes.svelte';
  import Toasts from '../core/progress/Toasts.svelte';
  import { openLog } from '../features/diagnostics/actions';
  import Icon from '../kit/Icon.svelte';
  import PopupMenu from '../kit/PopupMenu.svelte';
  import { menu } from '../kit/menu.svelte';
  import Splitter from '../kit/Splitter.svelte';
  import { alerts } from '../core/alerts.svelte';
  import Conversation from './Conversation.svelte';
  import { frame, MIN_PANE, MIN_SIDEBAR } from './frame.svelte';
  import Sidebar from './Sidebar.svelte';
  import SidePane from './SidePane.svelte';
  import { undoTyping } from './typing';
  import { restoreZoom } from './zoom';

  restoreZoom();

  /** Whatever takes the focus under a pane that fills the window has to be seen. */
  function onfocusin({ target }: FocusEvent) {
    if (!(target as Element).closest('[aria-label="Side pane"]')) sidePane.fills = false;
  }
</script>

<svelte:window
  onkeydowncapture={undoTyping}
  onkeydown={(event) => (closeTopmost(event), runShortcut(event))}
/>

<div class="window">
  {#if alerts.store}
    <div class="banner" role="alert">
      <Icon icon={TriangleAlert} />
      <p class="selectable">{alerts.store}</p>
      <ActionButton action={openLog} />
    </div>
  {/if}
  <div class="panes" {onfocusin}>
    {#if frame.hasSidebar}
      <Sidebar width={frame.sidebarWidth} />
      <Splitter
        label="Resize the sidebar"
        side="left"
        size={frame.sidebarWidth}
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
        size={frame.paneWidth}
        min={MIN_PANE}
        max={frame.maxPane}
        onresize={(width) => (frame.wantedPaneWidth.value = width)}
      />
      <SidePane current={sidePane.current} width={frame.paneWidth} />
    {/if}
  </div>
</div>

<Toasts />
{#if menu.current}<PopupMenu menu={menu.current} />{/if}

<style>
  .window {
    display: flex;
    flex-direction: column;
    height: 100%;
  }
  .panes {
    position: relative;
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
