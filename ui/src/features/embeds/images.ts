// An image is found as a file link is and read as a preview is, so only from the session's root.

import { attempt } from '../../core/attempt';
import { call, messageOf } from '../../core/bridge';
import type { Origin } from '../links/link';
import './images.css';

/** Each is read only when it comes into view. */
const origins = new WeakMap<Element, Origin>();

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    const origin = origins.get(target);
    if (!isIntersecting || !origin) continue;
    observer.unobserve(target);
    // It is still a link, whose tooltip says what is wrong with the file.
    load(target as HTMLElement, origin).catch((failure) =>
      attempt('log_error', { message: messageOf(failure) }),
    );
  }
});

export function show(chunk: Element, origin: Origin): void {
  for (const link of chunk.querySelectorAll('[data-image][data-target]:not(:has(img))')) {
    origins.set(link, origin);
    observer.observe(link);
  }
}

async function load(link: HTMLElement, origin: Origin): Promise<void> {
  const src = await read(link.dataset.target ?? '', origin);
  if (!src) return;
  const image = Object.assign(new Image(), { src, alt: link.textContent, draggable: false });
  await image.decode();
  link.replaceChildren(image);
}

/** The `data:` address of the one image that `text` names. */
async function read(text: string, { session, cwd }: Origin): Promise<string | undefined> {
  const pieces = await call('link_runs', { session, runs: [{ text, context: 'target', cwd }] });
  const reference = pieces.flat().find((piece) => piece.type === 'link')?.reference;
  if (!reference) return;
  const link = { session, reference, cwd: cwd ?? null, at: null };
  const found = await call('resolve_link', { ...link, hover: false });
  const [match, ...others] = found.status === 'ok' ? found.matches : [];
  if (!match || others.length > 0) return;
  const position = { line: null, column: null, endLine: null };
  const { content } = await call('preview_file', { session, path: match.absolutePath, position });
  return content.type === 'image' ? content.dataUrl : undefined;
}
