// xterm.js draws in the next frame. Without a GPU, WebKit begins one at once only if something has
// to be painted, and otherwise at the next tick of a 60 Hz timer.

import type { Terminal as Xterm } from '@xterm/xterm';

/** Has the first output after each key drawn without that wait. */
export function hurryEchoes(xterm: Xterm): void {
  let isAwaited = false;
  xterm.onKey(() => (isAwaited = true));
  xterm.onWriteParsed(() => {
    if (!isAwaited) return;
    isAwaited = false;
    // It cannot be seen, and that frame replaces the cursor's element.
    const cursor = xterm.element?.querySelector<HTMLElement>('.xterm-cursor');
    cursor?.style.setProperty('outline', '1px solid transparent');
  });
}
