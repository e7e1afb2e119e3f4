// With `Html.svelte`, the only place where text is parsed as markup. ESLint sees to that.

import type { Html } from '../contract';

/** A template parses table rows too. */
export function parseHtml(html: Html): DocumentFragment {
  const template = document.createElement('template');
  // eslint-disable-next-line no-restricted-syntax
  template.innerHTML = html;
  return template.content;
}
