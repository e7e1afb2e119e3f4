// TeX as MathML. Temml builds DOM nodes, so the content security policy needs no exception.

import mathFont from '@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2';
import temml from 'temml';
import 'temml/dist/Temml-Local.css';
import scriptFont from 'temml/dist/Temml.woff2';
import { scrollable } from '../../kit/scrollable';
import { addFont } from '../../kit/styles/fonts';
import './formulas.css';

/** In one chunk. The rest stay as written, since a paragraph is laid out all at once. */
const MAX_FORMULAS = 1000;
const SLICE_MS = 8;
/** The most that a formula may ask for as a space or a rule, in em and in points. */
const MAX_SIZE: [number, number] = [20, 200];

const waiting = new Set<HTMLElement>();

addFont('Temml', scriptFont);
// So that no formula is laid out twice. Without the font it is still readable.
await Promise.allSettled([addFont('STIX Two Math', mathFont).load()]);

export function typeset(chunk: Element): void {
  const isIdle = waiting.size === 0;
  const formulas = [...chunk.querySelectorAll<HTMLElement>('.formula')].slice(0, MAX_FORMULAS);
  for (const formula of formulas) if (!formula.querySelector('math')) waiting.add(formula);
  if (isIdle) setTimeout(work);
}

function work(): void {
  const deadline = performance.now() + SLICE_MS;
  for (const formula of waiting) {
    if (performance.now() > deadline) return void setTimeout(work);
    waiting.delete(formula);
    render(formula);
  }
}

/** TeX that cannot be read stays as written, and says why under the pointer. */
function render(formula: HTMLElement): void {
  const displayMode = formula.classList.contains('display');
  const host = document.createElement('span');
  try {
    const options = { displayMode, throwOnError: true, maxSize: MAX_SIZE };
    temml.render(formula.dataset.tex ?? '', host, options);
    formula.replaceChildren(...host.childNodes);
    if (displayMode) scrollable(formula);
  } catch (failure) {
    formula.title = String(failure);
  }
}
