// Prompts for a passphrase or the like, from git, ssh and gpg.

import { mount, unmount } from 'svelte';
import type { AskpassRequest } from '../../contract';
import { onUpdate } from '../../core/updates';
import type { Feature } from '../feature';

let wanted: AskpassRequest | undefined;
let shown: { id: number; dialog: object } | undefined;

/** It goes above the dialog whose work asks, so `openDialog` will not do. */
async function showWanted() {
  const { default: AskpassDialog } = await import('./AskpassDialog.svelte');
  if (shown?.id === wanted?.id) return;
  // Closing, unlike removing, gives the focus back.
  document.querySelector<HTMLDialogElement>('dialog.above')?.close();
  if (shown) unmount(shown.dialog);
  shown = wanted && {
    id: wanted.id,
    dialog: mount(AskpassDialog, { target: document.body, props: { request: wanted } }),
  };
}

export const askpass: Feature = {
  start() {
    onUpdate('askpass', ({ requests }) => {
      wanted = requests[0];
      showWanted();
    });
  },
};
