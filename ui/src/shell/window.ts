// Makes the webview behave as an application's window, not as a browser.

import { attempt } from '../core/attempt';
import { messageOf } from '../core/bridge';
import { openLink } from '../core/hosts/links';
import { sessions } from '../core/sessions/sessions.svelte';
import { launched } from '../core/updates';

/** Logs uncaught errors, reports the focus, and closes every way to navigate. */
export function guardWindow(): void {
  addEventListener('error', (event) => log(event.error ?? event.message));
  addEventListener('unhandledrejection', (event) => log(event.reason));

  // The core runs calls side by side, so each waits for the last, or an older one could win.
  let reported = Promise.resolve(true);
  const report = () => attempt('set_focused', { focused: document.hasFocus() });
  const reportFocus = () => (reported = reported.then(report));
  addEventListener('focus', reportFocus);
  addEventListener('blur', reportFocus);
  launched.then(reportFocus);

  addEventListener('click', followLink);
  addEventListener('keydown', (event) => event.key === 'Enter' && followLink(event));
  addEventListener('submit', (event) => event.preventDefault());
  for (const type of ['dragover', 'drop'] as const) {
    addEventListener(type, (event) => {
      const hasFiles = event.dataTransfer?.types.includes('Files');
      if (hasFiles || !isEditable(event.target)) event.preventDefault();
    });
  }
  // The webview's own menu offers Back and Reload, except on text.
  addEventListener('contextmenu', (event) => {
    if (!isEditable(event.target) && getSelection()?.isCollapsed) event.preventDefault();
  });
}

function log(error: unknown): void {
  const stack = error instanceof Error ? `\n${error.stack}` : '';
  attempt('log_error', { message: messageOf(error) + stack });
}

function followLink(event: Event): void {
  const link = event.target instanceof Element ? event.target.closest('a') : null;
  if (!link) return;
  event.preventDefault();
  if (link.dataset.url) openLink(link.dataset.url, sessions.activeId);
}

function isEditable(target: EventTarget | null): boolean {
  return target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
}
