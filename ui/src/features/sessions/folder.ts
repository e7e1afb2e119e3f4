// The folder that a session works in, outside Lectern.

import type { Session } from '../../contract';
import { attempt } from '../../core/attempt';
import { call } from '../../core/bridge';
import { hostOf } from '../../core/hosts/hosts.svelte';
import { sessionAction } from '../../core/sessions/actions';
import { rootOf } from '../../core/sessions/checkouts.svelte';
import { reportFailure, toast } from '../../core/toasts.svelte';

const isThere = ({ hindrance }: Session) => hindrance !== 'rootGone';

const openInEditor = sessionAction(
  { id: 'session.openFolder', title: 'Open folder in editor' },
  ({ id }) =>
    call('open_file', {
      session: id,
      path: '.',
      position: { line: null, column: null, endLine: null },
    }).then((notice) => notice && toast(notice), reportFailure),
  isThere,
);

const openInFileManager = sessionAction(
  { id: 'session.browseFolder', title: 'Open folder in file manager' },
  ({ id }) => attempt('browse_root', { session: id }),
  (session) => isThere(session) && !hostOf(session.id),
);

const copyPath = sessionAction(
  { id: 'session.copyPath', title: 'Copy folder path' },
  async (session) => {
    const text = rootOf(session);
    if (await attempt('copy_text', { text })) toast(`Copied ${text}`);
  },
);

export const folderActions = [openInEditor, openInFileManager, copyPath];
