// A `mermaid` fence as a diagram. It is shown as an image, in which nothing can run, load or be
// followed, and whose styles need no exception in the content security policy.

import type { Mermaid } from 'mermaid';
// Mermaid's own bundle, copied as it is: bundling its modules would slow every build of the UI.
import bundle from 'mermaid/dist/mermaid.min.js?url';
import './diagrams.css';

/** A diagram is drawn in both themes, and the style sheet shows the one that fits. */
const THEMES = { light: 'neutral', dark: 'dark' } as const;

// Not awaited here: WebKit lets a second import of this module go on before that wait is over.
const loaded = import(/* @vite-ignore */ bundle).then(() => {
  const { mermaid } = globalThis as unknown as { mermaid: Mermaid };
  mermaid.initialize({ startOnLoad: false, securityLevel: 'strict' });
  return mermaid;
});

/** Each is drawn only when it comes into view. */
const observer = new IntersectionObserver((entries) => {
  for (const { target: fence, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    observer.unobserve(fence);
    void show(fence);
  }
});

/** Call it again if the fence's text changes. */
export function draw(fence: Element): void {
  observer.observe(fence);
}

async function show(fence: Element): Promise<void> {
  const read = () => fence.querySelector('code')?.textContent ?? '';
  const source = read();
  const parts = await diagram(source).catch((failure) => [explanation(failure)]);
  if (read() !== source) return;
  fence
    .querySelectorAll('.diagram, .diagram-source, .diagram-failure')
    .forEach((it) => it.remove());
  fence.append(...parts);
}

async function diagram(source: string): Promise<HTMLElement[]> {
  const mermaid = await loaded;
  const frame = element('span', 'diagram');
  for (const [className, theme] of Object.entries(THEMES)) {
    const drawn = await mermaid.render('diagram', source, { config: { theme } });
    const src = `data:image/svg+xml,${encodeURIComponent(drawn.svg)}`;
    const image = new Image(Math.ceil(drawn.width), Math.ceil(drawn.height));
    Object.assign(image, { className, src, alt: 'Diagram', draggable: false });
    frame.append(image);
  }
  const button = element('button', 'icon-button diagram-source');
  button.setAttribute('aria-label', 'Diagram source');
  button.setAttribute('aria-pressed', 'false');
  button.onclick = () =>
    button.setAttribute('aria-pressed', String(button.getAttribute('aria-pressed') === 'false'));
  return [button, frame];
}

function explanation(failure: unknown): HTMLElement {
  const [reason] = (failure instanceof Error ? failure.message : String(failure)).split('\n');
  const note = element('span', 'diagram-failure');
  note.textContent = `This diagram cannot be drawn. ${reason}`;
  return note;
}

function element(tag: string, className: string): HTMLElement {
  return Object.assign(document.createElement(tag), { className });
}
