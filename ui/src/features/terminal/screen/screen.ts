// One xterm.js for each terminal that has been shown. Out of sight it goes on reading, so that it
// is as the program left it when it comes back.

import { FitAddon } from '@xterm/addon-fit';
import { Terminal as Xterm } from '@xterm/xterm';
import '@xterm/xterm/css/xterm.css';
import { attempt } from '../../../core/attempt';
import { openLink } from '../../../core/hosts/links';
import { onUpdate } from '../../../core/updates';
import { matches } from '../../../kit/shortcut';
import { admitStyles } from './admit-styles';
import { hurryEchoes } from './echoes';
import { showLinks } from './links';
import { fontLoaded, looks, onLooksChange } from './looks';
import './screen.css';
import { Stream } from './stream';

const SCROLLBACK_LINES = 5000;

export class Screen {
  readonly xterm = new Xterm({
    ...looks(),
    scrollback: SCROLLBACK_LINES,
    minimumContrastRatio: 4.5,
    cursorInactiveStyle: 'outline',
    linkHandler: {
      activate: (_, url) => openLink(url, this.session),
      // A program chooses the words of its link, so hovering shows where it really leads.
      hover: (_, url) => (this.#element.title = url),
      leave: () => this.#element.removeAttribute('title'),
    },
  });
  /** Resolves once it can take the focus. */
  readonly opened: Promise<void>;
  readonly #element = document.createElement('div');
  readonly #fit = new FitAddon();
  readonly #stream: Stream;
  readonly #undo: (() => void)[] = [];
  #shown = () => {};

  constructor(
    readonly id: number,
    readonly session: number,
    /** The one key that the shell does not get. */
    readonly leavingKey: () => string | undefined,
  ) {
    this.#stream = new Stream(id, this.xterm, () => this.#resize());
    this.#element.className = 'terminal-screen';
    this.#element.dataset.takesEveryKey = '';
    const shown = new Promise<void>((resolve) => (this.#shown = resolve));
    this.opened = Promise.all([shown, fontLoaded()]).then(() => this.#open());
  }

  /** Whether the program has asked for the mouse, as an editor does. */
  get takesMouse(): boolean {
    return this.xterm.modes.mouseTrackingMode !== 'none';
  }

  /** Shows it in `host`, until the function that it returns is called. */
  show(host: HTMLElement, onselect: (text: string) => void): () => void {
    const report = () => onselect(this.xterm.getSelection());
    const selections = this.xterm.onSelectionChange(report);
    const sizes = new ResizeObserver(() => this.#resize());
    host.append(this.#element);
    sizes.observe(host);
    report();
    this.#shown();
    return () => {
      selections.dispose();
      sizes.disconnect();
      this.#element.remove();
    };
  }

  /** `typed` is what was meant for it before it had the focus. */
  focus(typed: string): void {
    this.xterm.focus();
    if (typed) this.xterm.input(typed);
  }

  dispose(): void {
    this.#stream.close();
    this.opened.then(() => {
      this.#undo.forEach((undo) => undo());
      this.xterm.dispose();
    });
  }

  #open(): void {
    const { xterm } = this;
    xterm.loadAddon(this.#fit);
    xterm.open(this.#element);
    xterm.attachCustomKeyEventHandler((event) => this.#isForShell(event));
    hurryEchoes(xterm);
    const restyle = () => {
      xterm.options = looks();
      this.#resize();
    };
    this.#undo.push(
      admitStyles(this.#element),
      onLooksChange(restyle),
      showLinks(xterm, this.id, this.session),
    );
    this.#stream.open();
  }

  #resize(): void {
    if (!this.xterm.element?.isConnected || !this.#stream.isLive) return;
    this.#fit.fit();
    this.#stream.tellSize();
  }

  /** No terminal can send ⌘, or tell Ctrl+Shift+C from Ctrl+C, so those take nothing from it. */
  #isForShell(event: KeyboardEvent): boolean {
    const leavingKey = this.leavingKey();
    if (leavingKey && matches(leavingKey, event)) return false;
    if (!event.metaKey) event.stopPropagation();
    if (event.type === 'keydown' && matches('Ctrl+Shift+C', event)) {
      event.preventDefault();
      if (this.xterm.hasSelection()) attempt('copy_text', { text: this.xterm.getSelection() });
    }
    return true;
  }
}

const screens = new Map<number, Screen>();

export function screenOf(...[id, ...rest]: ConstructorParameters<typeof Screen>): Screen {
  const screen = screens.get(id) ?? new Screen(id, ...rest);
  screens.set(id, screen);
  return screen;
}

onUpdate('terminals', ({ terminals }) => {
  for (const [id, screen] of screens) {
    if (terminals.some((it) => it.id === id)) continue;
    screens.delete(id);
    screen.dispose();
  }
});
