// A waiting request in a line or two.

import type { Content } from '../../contract';
import { offersOf } from '../requests/wording';

type Approval = Extract<Content, { kind: 'approval' }>;

/** More than this is read on the request's own card. */
const MAX_CHARS = 200;
const MAX_LINES = 3;

/** What it is about, and whether that is all that an approval would allow. */
export function summaryOf(approval: Approval): { text: string; isSimple: boolean } {
  const whole = subjectOf(approval);
  const text = whole.slice(0, MAX_CHARS).split('\n').slice(0, MAX_LINES).join('\n');
  const { request } = approval;
  const needsMore = request.type === 'form' && (request.fields.length > 0 || !!request.url);
  const isSimple = !!text && text === whole && !needsMore && offersOf(request).includes('approve');
  return { text: text === whole ? text : `${text}…`, isSimple };
}

function subjectOf({ request, files }: Approval): string {
  switch (request.type) {
    case 'command':
      return request.line ?? request.host ?? '';
    case 'fileChange':
      return files.map((it) => (it.movedTo ? `${it.path} → ${it.movedTo}` : it.path)).join('\n');
    case 'permissions':
      return request.grants.join('\n');
    case 'questions':
      return request.questions.map(({ text }) => text).join('\n');
    case 'form':
      return [request.message, request.detail ?? []].flat().join('\n');
  }
}
