// The one tooltip: which link it is about, and what that link leads to.

import type { FileMatch, Resolution } from '../../contract';
import { call, messageOf } from '../../core/bridge';
import { showPreview } from '../../core/panes/preview';
import { toast } from '../../core/toasts.svelte';
import { closeDialog } from '../../kit/dialogs';
import type { Link } from './link';
import { openInEditor } from './open';
import { describeTrace } from './trace';

type Destination = 'preview' | 'editor';

/** One look at one link. Its answer belongs to it, so a late one can land on no other. */
export class Lookup {
  readonly link: Link;
  readonly answered: Promise<Resolution>;
  resolution = $state.raw<Resolution>();
  /** Which of several matches the arrows have reached. */
  chosen = $state(0);
  /** Set when a click opened the picker, which then stays while the pointer moves away. */
  pickingFor?: Destination;

  constructor(link: Link, hover: boolean) {
    const { session, reference, cwd = null, at = null } = link;
    this.link = link;
    this.answered = call('resolve_link', { session, reference, cwd, at, hover })
      .catch((failure): Resolution => {
        return { status: 'error', error: { code: 'BAD_REQUEST', message: messageOf(failure) } };
      })
      .then((resolution) => (this.resolution = resolution));
  }

  get matches(): FileMatch[] {
    return this.resolution?.status === 'ok' ? this.resolution.matches : [];
  }
}

class Tooltip {
  lookup = $state.raw<Lookup>();
  /** The last link that was asked for, shown or not. */
  #asked?: Lookup;

  show(link: Link): void {
    if (this.lookup?.link.element !== link.element) this.lookup = new Lookup(link, true);
  }

  hide(): void {
    this.lookup = undefined;
  }

  /** Gives `act` the link's file if there is just one, and otherwise shows why there is not. */
  async withFile(link: Link, act: (file: FileMatch) => unknown, to?: Destination): Promise<void> {
    const lookup = (this.#asked = new Lookup(link, false));
    await lookup.answered;
    if (this.#asked !== lookup) return;
    const [file, other] = lookup.matches;
    if (other) lookup.pickingFor = to;
    this.lookup = file && !(other && to) ? undefined : lookup;
    if (file && !this.lookup) act(file);
  }

  follow(link: Link, to: Destination): Promise<void> {
    return this.withFile(link, (file) => open(link, file, to), to);
  }

  /** Opens one of several matches. */
  pick(index: number, to: Destination): void {
    const { lookup } = this;
    const file = lookup?.matches[index];
    this.hide();
    if (lookup && file) open(lookup.link, file, lookup.pickingFor === 'editor' ? 'editor' : to);
  }
}

function open({ session, element }: Link, file: FileMatch, to: Destination): void {
  const { relativePath: path, line, column, endLine, trace } = file;
  // An editor cannot show a file as it was.
  if (to === 'editor' && trace?.type !== 'gone') {
    openInEditor(session, path, line, column);
    if (trace) toast(describeTrace(trace));
  } else {
    if (element.closest('dialog')) closeDialog();
    showPreview(session, path, line, endLine, trace);
  }
}

export function destinationOf({ ctrlKey, metaKey }: MouseEvent | KeyboardEvent): Destination {
  return ctrlKey || metaKey ? 'editor' : 'preview';
}

export const tooltip = new Tooltip();
