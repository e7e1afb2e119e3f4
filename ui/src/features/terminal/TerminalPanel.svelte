<!-- @component The active session's terminals, one of them on show. -->
<script lang="ts">
  import { innerHeight } from 'svelte/reactivity/window';
  import type { Terminal } from '../../contract';
  import { attempt } from '../../core/attempt';
  import { openMenu } from '../../kit/menu.svelte';
  import Splitter from '../../kit/Splitter.svelte';
  import { sendSelection, toggleTerminal } from './actions';
  import { stopHoldingKeys } from './held-keys';
  import { panel } from './panel.svelte';
  import RunStatus from './RunStatus.svelte';
  import { screenOf, type Screen } from './screen/screen';
  import TerminalBar from './TerminalBar.svelte';

  let { terminal }: { terminal: Terminal } = $props();

  const MIN_HEIGHT = 120;
  /** What the tabs, the composer and a few lines of the transcript need. */
  const MIN_ABOVE = 260;

  const maxHeight = $derived(Math.max(MIN_HEIGHT, (innerHeight.current ?? 0) - MIN_ABOVE));
  const height = $derived(Math.min(panel.height.value, maxHeight));
  const id = $derived(terminal.id);
  const session = $derived(terminal.session);
  let screen = $state.raw<Screen>();

  function show(host: HTMLElement) {
    const wanted = screenOf(id, session, () => toggleTerminal.shortcut);
    const hide = wanted.show(host, (selection) => (panel.selection = selection));
    wanted.opened.then(() => wanted.id === id && (screen = wanted));
    return hide;
  }

  $effect(() => {
    if (screen?.id !== id || panel.focusing !== id) return;
    panel.focusing = undefined;
    screen.focus(stopHoldingKeys());
  });

  $effect(() => {
    if (screen) screen.xterm.options.screenReaderMode = panel.speaks.value;
  });

  function oncontextmenu(event: MouseEvent) {
    if (!screen || screen.takesMouse || (event.target as Element).closest('[data-file-link]'))
      return;
    const { xterm } = screen;
    const text = panel.selection;
    openMenu(event, [
      { title: 'Copy', disabled: !text, run: () => attempt('copy_text', { text }) },
      { title: sendSelection.title, disabled: !text, run: () => sendSelection.run({}) },
      { title: 'Select all', startsGroup: true, run: () => xterm.selectAll() },
      { title: 'Clear', run: () => xterm.clear() },
    ]);
  }
</script>

<Splitter
  label="Resize the terminal"
  side="bottom"
  size={height}
  min={MIN_HEIGHT}
  max={maxHeight}
  onresize={(wanted) => (panel.height.value = wanted)}
/>
<section aria-label="Terminal" style:height="{height}px">
  <TerminalBar current={terminal} />
  {#if terminal.line !== null || terminal.state.type !== 'running'}<RunStatus {terminal} />{/if}
  <div role="presentation" {oncontextmenu} {@attach show}></div>
</section>

<style>
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    contain: strict;
    container-type: inline-size;
  }
  div {
    position: relative;
    flex: 1;
    margin: 6px 0 var(--s1) var(--s3);
  }
</style>
