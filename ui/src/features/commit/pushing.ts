import type { CommitPlace, Session } from '../../contract';
import { call } from '../../core/bridge';
import { sessions, untilKnown } from '../../core/sessions/sessions.svelte';
import { showSession } from '../../core/sessions/show';
import { push } from '../branch/actions';

/** Opens the push of a commit that `session` has made at `place`. */
export async function offerPush(session: Session, place: CommitPlace): Promise<unknown> {
  if (!place.inWorkspace) return push.run({ session: session.id });
  // A session pushes its own root, so the rest of the way is that of one in the workspace.
  const { workspace } = session;
  const open = sessions.tabs.findLast((it) => it.workspace === workspace && !it.worktree);
  const { id } = open ?? (await untilKnown(await call('new_session', { workspace })));
  showSession(id);
  return push.run({ session: id });
}
