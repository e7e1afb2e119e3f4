// Permission profiles, as the access picker lists them.

import type { Access, AccessOffer } from '../../contract';
import type { Option } from '../../kit/options';

const BUILT_IN: Record<Access, Option> = {
  readOnly: { text: ':read-only', label: 'Read only', detail: 'Asks before it changes anything' },
  workspace: {
    text: ':workspace',
    label: 'Workspace',
    detail: 'Changes files in this folder without asking',
  },
  full: {
    text: ':danger-full-access',
    label: 'Full access',
    detail: 'No sandbox at all',
    tag: 'dangerous',
    isFault: true,
  },
};

function builtIn(id: string): Option | undefined {
  return Object.values(BUILT_IN).find(({ text }) => text === id);
}

export function labelOf(id: string): string {
  return builtIn(id)?.label ?? id;
}

/** Of a session's choices, or of what Codex applied. */
export function profileIdOf(
  holder: { access: Access | null; profile: string | null } | null,
): string | undefined {
  return holder?.profile ?? (holder?.access ? BUILT_IN[holder.access].text : undefined);
}

/** Until Codex has made its offer, the built-in profiles stand for it. */
export function accessOptions(offer?: AccessOffer, chosen?: string, applied?: string): Option[] {
  const offered = offer?.options.map(({ id, description, allowed, lifts }): Option => {
    const option = builtIn(id) ?? { text: id, detail: description ?? 'Your permission profile' };
    if (!allowed) return { ...option, detail: 'A managed policy forbids this', disabled: true };
    return lifts.length ? { ...option, tag: 'lifts denials', isFault: true } : option;
  });
  return (offered ?? Object.values(BUILT_IN)).map((option) => {
    if (option.text === applied) return { ...option, tag: 'in use' };
    return option.text === chosen ? { ...option, tag: 'from the next message' } : option;
  });
}
