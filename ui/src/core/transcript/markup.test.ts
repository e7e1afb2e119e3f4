// @vitest-environment happy-dom

import { expect, test } from 'vitest';
import type { Edit, Html } from '../../contract';
import { Markup, onChunkSettled } from './markup';
import { GROUP_SIZE } from './patch';

const splice = (keep: number, ...chunks: string[]): Edit => ({
  type: 'splice',
  keep,
  chunks: chunks as Html[],
});
const extend = (keep: number, html: string): Edit => ({ type: 'extend', keep, html: html as Html });
const lines = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, n) => `<span class="line">${from + n}\n</span>`).join('');
const fence = (html: string) => `<pre><code data-tail>${html}</code></pre>`;

function shown(...edits: Edit[]) {
  const host = document.body.appendChild(document.createElement('div'));
  const markup = new Markup({ session: 1, parent: null, id: 1 }, edits, true);
  markup.show(host, 'markdown');
  return { host, markup };
}

test('a splice keeps the first chunks and replaces the rest, across groups', () => {
  const chunks = Array.from({ length: 3 * GROUP_SIZE }, (_, n) => `<p>${n}</p>`);
  for (const keep of [0, 1, GROUP_SIZE - 1, GROUP_SIZE, GROUP_SIZE + 1, chunks.length]) {
    for (const added of [[], ['<h1>a</h1>', '<p>b</p>']]) {
      const { host, markup } = shown(splice(0, ...chunks));
      markup.apply([splice(keep, ...added)], true);
      const whole = shown(splice(0, ...chunks.slice(0, keep), ...added));
      expect(host.innerHTML).toBe(whole.host.innerHTML);
      expect(host.querySelectorAll('.chunk')).toHaveLength(keep + added.length);
    }
  }
});

test('a fence that grows line by line equals the whole fence', () => {
  const { host, markup } = shown(splice(0, '<p>a</p>', fence(lines(0, 1))));
  const count = 2 * GROUP_SIZE + 3;
  for (let n = 0; n < count - 1; n++) markup.apply([extend(n, lines(n, n + 2))], true);
  expect(host.innerHTML).toBe(shown(splice(0, '<p>a</p>', fence(lines(0, count)))).host.innerHTML);
  expect(host.querySelectorAll('.line')).toHaveLength(count);
});

test('text that grows keeps its node, which is what a selection holds', () => {
  const run = (html: string) => `<span class="run">${html}</span>`;
  const { host, markup } = shown(splice(0, `<p data-tail>${run('one')}</p>`));
  const text = host.querySelector('.run')?.firstChild;
  markup.apply([extend(0, run('one two'))], true);
  markup.apply([splice(0, `<p data-tail>${run('one two <em>3</em>')}</p>`, '<hr>')], false);
  expect(host.querySelector('.run')?.firstChild).toBe(text);
  expect(host.textContent).toBe('one two 3');
});

test('a chunk settles once the stream has left it behind, and again if it changes', () => {
  const settled: (string | null)[] = [];
  onChunkSettled((chunk) => settled.push(chunk.textContent));
  const { markup } = shown(splice(0, '<p>a</p>', '<p>b</p>'));
  expect(settled).toEqual([]);
  markup.apply([splice(2, '<p>c</p>')], true);
  expect(settled).toEqual(['a']);
  markup.apply([], false);
  markup.apply([splice(2, '<p>d</p>')], false);
  expect(settled).toEqual(['a', 'b', 'c', 'd']);
});

test('a markup lets go of a host that has gone, and stays in the one that it has moved to', () => {
  const { markup } = shown(splice(0, '<p>a</p>'));
  const [first, second] = [document.createElement('div'), document.createElement('div')];
  const [leaveFirst, leaveSecond] = [markup.show(first, 'output'), markup.show(second, 'output')];
  leaveFirst();
  expect(second.textContent).toBe('a');
  leaveSecond();
  expect(second.textContent).toBe('');
});
