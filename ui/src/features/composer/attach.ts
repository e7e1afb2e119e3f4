// The three ways to add a file to a draft: paste, drop and dialog.

import type { Attached } from '../../contract';
import { call } from '../../core/bridge';
import { focusComposer } from '../../core/focus';
import { sessionAction } from '../../core/sessions/actions';
import { sessions } from '../../core/sessions/sessions.svelte';
import { reportFailure, toast, withProgress } from '../../core/toasts.svelte';
import { onUpdate } from '../../core/updates';
import { insertInComposer } from './insert';
import { draftOf } from './draft.svelte';

const PNG = 'image/png';

function add(session: number, { images, mentions, refusals }: Attached): void {
  const draft = draftOf(session);
  draft.images = [...draft.images, ...images];
  refusals.forEach(toast);
  const field = session === sessions.activeId ? focusComposer() : null;
  if (!mentions.length) return;
  const before = draft.text.slice(0, field?.selectionStart).at(-1) ?? ' ';
  const words = `${/\s/.test(before) ? '' : ' '}${mentions.join(' ')} `;
  if (field) insertInComposer(words);
  else draft.text += words;
}

function base64Of(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ''));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** WebKitGTK leaves images out of a paste event, but lets its handler read them. */
async function clipboardImages(): Promise<Blob[]> {
  const items = (await navigator.clipboard.read()).filter(({ types }) => types.includes(PNG));
  return Promise.all(items.map((item) => item.getType(PNG)));
}

/** Attaches the images of a paste. Call it from the event's handler. */
export async function pasteImages(session: number, files: File[]): Promise<void> {
  const draft = draftOf(session);
  const all = Promise.all([draft.attaching ?? true, attachPasted(session, files)]);
  const attaching = (draft.attaching = all.then((arrived) => arrived.every(Boolean)));
  await withProgress('Attaching…', attaching);
  if (draft.attaching === attaching) draft.attaching = undefined;
}

/** Says whether all of them were attached. */
async function attachPasted(session: number, files: File[]): Promise<boolean> {
  const images = files.length ? files : await clipboardImages().catch(reportFailure);
  let isWhole = !!images;
  for (const file of images ?? []) {
    const name = await base64Of(file)
      .then((data) => call('attach_image', { session, data }))
      .catch(reportFailure);
    if (name) add(session, { images: [name], mentions: [], refusals: [] });
    else isWhole = false;
  }
  return isWhole;
}

async function choose(session: number, images_only: boolean): Promise<void> {
  const attached = await call('choose_attachments', { session, images_only }).catch(reportFailure);
  if (attached) add(session, attached);
}

export const attachFiles = sessionAction(
  { id: 'composer.attachFiles', title: 'Attach files', shortcut: 'Mod+Alt+O' },
  ({ id }) => choose(id, false),
);

export const attachImages = sessionAction(
  { id: 'composer.attach', title: 'Attach images', shortcut: 'Mod+Alt+I' },
  ({ id }) => choose(id, true),
);

onUpdate('dropped', ({ session, attached }) => add(session, attached));
