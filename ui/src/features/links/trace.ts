// A link that was followed from the time of its message.

import type { GonePart, PreviewPath, Trace } from '../../contract';

const GONE: Record<GonePart, string> = {
  line: 'That line is gone.',
  file: 'That file is gone.',
  root: "This session's folder is gone.",
};

export function describeTrace(trace: Trace): string {
  if (trace.type === 'gone') return `${GONE[trace.what]} This is the file as it was.`;
  const { path, line } = trace;
  const place = path ? `${path}${line ? `:${line}` : ''}` : `line ${line}`;
  return `Moved since the message, from ${place}.`;
}

/** The version of a file that a trace leads to. */
export function previewPath(path: string, trace?: Trace): PreviewPath {
  return trace?.type === 'gone' ? { path, copy: trace.copy } : path;
}
