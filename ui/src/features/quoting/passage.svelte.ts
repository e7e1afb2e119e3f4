import type { Action } from '../../core/actions/registry';

class Passage {
  /** What is selected in the transcript. It outlasts a dialog, so that the palette can quote it. */
  range = $state.raw<Range>();
}

export const passage = new Passage();

export const quote: Action = {
  id: 'composer.quote',
  title: 'Quote the selection',
  shortcut: 'Mod+Shift+L',
  enabled: () => passage.range !== undefined,
  async run() {
    const { range } = passage;
    if (range) (await import('./quote')).quoteRange(range);
  },
};
