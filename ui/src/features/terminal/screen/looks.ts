// The window's font and colours, as xterm.js takes them: it computes with colours, so it cannot be
// given a token.

import type { ITerminalOptions } from '@xterm/xterm';

const root = document.documentElement;
const dark = matchMedia('(prefers-color-scheme: dark)');

export function looks(): ITerminalOptions {
  const probe = document.body.appendChild(document.createElement('span'));
  const colour = (value: string) => {
    probe.style.color = value;
    return getComputedStyle(probe).color;
  };
  const token = (name: string) => colour(`var(--${name})`);
  const hues = {
    Red: 'red',
    Green: 'green',
    Yellow: 'yellow',
    Blue: 'blue',
    Magenta: 'purple',
    Cyan: 'cyan',
  };
  const both = Object.entries(hues).flatMap(([hue, name]) =>
    [hue.toLowerCase(), `bright${hue}`].map((key) => [key, token(name)]),
  );
  const theme = {
    ...Object.fromEntries(both),
    background: token('page'),
    foreground: token('text'),
    cursor: token('accent'),
    cursorAccent: token('page'),
    selectionBackground: 'rgba(95, 125, 255, 0.35)',
    scrollbarSliderBackground: token('border-strong'),
    scrollbarSliderHoverBackground: token('muted'),
    scrollbarSliderActiveBackground: token('muted'),
    black: colour('light-dark(var(--text), var(--border))'),
    brightBlack: token('muted'),
    white: colour('light-dark(var(--border-strong), var(--text))'),
    brightWhite: token('on-accent'),
  };
  probe.remove();
  const style = getComputedStyle(root);
  const fontSize = parseFloat(style.getPropertyValue('--text-code'));
  return { theme, fontSize, fontFamily: style.getPropertyValue('--mono'), fontWeightBold: 600 };
}

/** A cell is measured once, so its font has to be there first. */
export function fontLoaded(): Promise<unknown> {
  return document.fonts.load(`1em ${getComputedStyle(root).getPropertyValue('--mono')}`);
}

/** Calls `listener` until the function that it returns is called. */
export function onLooksChange(listener: () => void): () => void {
  const settings = new MutationObserver(listener);
  settings.observe(root, { attributeFilter: ['data-theme', 'style'] });
  dark.addEventListener('change', listener);
  return () => {
    settings.disconnect();
    dark.removeEventListener('change', listener);
  };
}
