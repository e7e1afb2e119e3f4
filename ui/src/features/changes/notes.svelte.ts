// What is drawn under the lines of a diff: comments, a review's findings, and the comment being written.

import type { CommentedLines, LineComment, ListedFinding } from '../../contract';
import { call } from '../../core/bridge';
import { comments, receive } from './comments.svelte';

export interface Note {
  key: string;
  lines: CommentedLines;
  comment?: LineComment;
  finding?: ListedFinding;
}

/** The words of a new comment. They outlive its field, so scrolling or moving it loses none. */
export const unsaved = $state({ text: '' });

interface Edit {
  id: number;
  text: string;
}

/** By session. An edit outlives a change of tab or scope. */
const edits = $state<Record<number, Edit | undefined>>({});

export class Notes {
  findings = $state.raw<ListedFinding[]>([]);
  /** The lines under which a new comment's field is open. */
  writing = $state.raw<CommentedLines>();
  /** Set while a field that has just been opened is to take the focus. */
  wantsFocus = false;
  readonly session: number;

  constructor(session: number) {
    this.session = session;
  }

  get editing(): Edit | undefined {
    return edits[this.session];
  }

  set editing(edit: Edit | undefined) {
    edits[this.session] = edit;
  }

  /** By path. */
  readonly all = $derived.by(() => {
    const found = this.findings.map((finding): Note => {
      const { path, startLine, endLine } = finding.finding;
      const lines = { path, startLine, endLine, removed: false, quote: [] };
      return { key: `finding ${finding.block}`, lines, finding };
    });
    const written = (comments.get(this.session) ?? []).map((comment): Note => ({
      key: `comment ${comment.id}`,
      lines: comment.lines,
      comment,
    }));
    const writing = this.writing ? [{ key: 'new', lines: this.writing }] : [];
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it is replaced whole
    const byPath = new Map<string, Note[]>();
    for (const note of [...found, ...written, ...writing]) {
      byPath.set(note.lines.path, [...(byPath.get(note.lines.path) ?? []), note]);
    }
    return byPath;
  });

  write(lines: CommentedLines): void {
    [this.writing, this.wantsFocus] = [lines, true];
  }

  edit({ id, text }: LineComment): void {
    [this.editing, this.wantsFocus] = [{ id, text }, true];
  }

  /** Adds the unsaved words as a comment on `lines`. Says whether it did. */
  async add(lines: CommentedLines): Promise<boolean> {
    const [session, text] = [this.session, unsaved.text];
    if (!text.trim()) return false;
    unsaved.text = '';
    // A comment that was sent in the middle of an edit may hand its id to this one.
    if (!comments.get(session)?.some(({ id }) => id === this.editing?.id)) this.editing = undefined;
    const added = await receive(session, call('add_line_comment', { session, lines, text }));
    if (added) this.writing = undefined;
    else unsaved.text = text;
    return added;
  }

  async saveEdit(): Promise<boolean> {
    const [session, editing] = [this.session, this.editing];
    if (!editing?.text.trim()) return false;
    const saved = await receive(session, call('edit_line_comment', { session, ...editing }));
    if (saved) this.editing = undefined;
    return saved;
  }
}
