// What is chosen. A choice holds for as long as its part is unchanged, whatever is read again.

import { SvelteMap } from 'svelte/reactivity';
import type { CommitFile, CommitPart, DiffLine, PartChoice } from '../../contract';
import { sizeOf, withRun, type Runs } from './runs';

export type Preset = 'own' | 'landed' | 'staged' | 'all' | 'none';
export type Coverage = 'none' | 'some' | 'all';

/** A changed line of a file: its part, and its place there. */
export interface Spot {
  part: number;
  line: number;
}

export function linesIn({ kind }: CommitPart): number {
  return kind.type === 'lines' ? kind.oldEnd - kind.oldStart + kind.newEnd - kind.newStart : 1;
}

/** Where a line of the file's `hunk`th hunk is. The hunks are its last parts. */
export function spotOf({ parts }: CommitFile, hunk: number, line: DiffLine): Spot | undefined {
  const part = parts.findIndex(({ kind }) => kind.type === 'lines') + hunk;
  const kind = parts[part]?.kind;
  if (kind?.type !== 'lines') return;
  const removed = kind.oldEnd - kind.oldStart;
  const number = line.old ? line.old - kind.oldStart : removed + (line.new ?? 0) - kind.newStart;
  return { part, line: number - 1 };
}

export function offers(files: CommitFile[], preset: 'own' | 'landed' | 'staged'): boolean {
  return files.some(({ parts }) => parts.some((part) => part[preset].length > 0));
}

/** The same for as long as a file's change is. */
function keysOf({ parts }: CommitFile): string {
  return parts.map(({ key }) => key).join();
}

export class Selection {
  files = $state.raw<CommitFile[]>([]);
  #preset = $state<Preset>();
  /** The user's own choices: of whole files by path, and over those, of parts by key. */
  readonly #byFile = new SvelteMap<string, boolean>();
  readonly #byPart = new SvelteMap<string, Runs>();

  /** What applies where the user has not chosen. */
  readonly preset = $derived<Preset>(
    this.#preset ?? (['own', 'landed'] as const).find((it) => offers(this.files, it)) ?? 'none',
  );
  readonly isEdited = $derived(this.#byFile.size + this.#byPart.size > 0);
  readonly choices = $derived<PartChoice[]>(
    this.files
      .flatMap((file) => file.parts.map((part) => ({ key: part.key, lines: this.of(file, part) })))
      .filter(({ lines }) => lines.length > 0),
  );
  readonly totals = $derived.by(() => {
    const totals = { files: 0, added: 0, removed: 0 };
    for (const file of this.files) {
      if (this.coverage(file) !== 'none') totals.files++;
      for (const part of file.parts) {
        if (part.kind.type !== 'lines') continue;
        const [runs, removed] = [this.of(file, part), part.kind.oldEnd - part.kind.oldStart];
        totals.removed += sizeOf(runs, 0, removed);
        totals.added += sizeOf(runs, removed);
      }
    }
    return totals;
  });

  of({ file, isRequired }: CommitFile, part: CommitPart): Runs {
    const all: Runs = [[0, linesIn(part)]];
    if (isRequired) return all;
    const ofFile = this.#byFile.get(file.path);
    const preset = ofFile === undefined ? this.preset : ofFile ? 'all' : 'none';
    const usual = preset === 'all' ? all : preset === 'none' ? [] : part[preset];
    return this.#byPart.get(part.key) ?? usual;
  }

  coverage(file: CommitFile, parts = file.parts): Coverage {
    const sizes = parts.map((part) => [sizeOf(this.of(file, part)), linesIn(part)]);
    if (sizes.every(([chosen]) => chosen === 0)) return 'none';
    return sizes.every(([chosen, all]) => chosen === all) ? 'all' : 'some';
  }

  /** With no preset, it goes back to the session's work. */
  reset(preset?: Preset): void {
    this.#preset = preset;
    this.#byFile.clear();
    this.#byPart.clear();
  }

  setFile({ file, parts }: CommitFile, isIn: boolean): void {
    for (const { key } of parts) this.#byPart.delete(key);
    this.#byFile.set(file.path, isIn);
  }

  /**
   * Takes the files as a hook has left them. One that was chosen whole, or not at all, stays so,
   * though the hook's lines are nobody's work. Gives those that have lost a choice of lines.
   */
  followHook(files: CommitFile[]): string[] {
    const before = Object.fromEntries(
      this.files.map((it) => {
        const parts = it.parts.map((part) => [part.key, this.of(it, part)] as const);
        return [it.file.path, { keys: keysOf(it), coverage: this.coverage(it), parts }];
      }),
    );
    this.files = files;
    return files.flatMap((file) => {
      const was = Object.hasOwn(before, file.file.path) && before[file.file.path];
      if (!was || was.keys === keysOf(file)) return [];
      this.setFile(file, was.coverage === 'all');
      if (was.coverage !== 'some') return [];
      for (const [key, runs] of was.parts) this.#byPart.set(key, runs);
      return [file.file.path];
    });
  }

  /** Takes the files after an undo of the last commit, and chooses what that held. */
  followUndo(files: CommitFile[]): void {
    const earlier = this.files.map(keysOf);
    this.files = files;
    this.reset('staged');
    // These were staged apart from it.
    const apart = files.filter((it) => earlier.includes(keysOf(it)) && offers([it], 'staged'));
    apart.forEach((file) => this.setFile(file, false));
  }

  togglePart(file: CommitFile, part: CommitPart): void {
    this.#byPart.set(part.key, this.coverage(file, [part]) === 'all' ? [] : [[0, linesIn(part)]]);
  }

  /** Sets two lines, in either order, and all between them. */
  setLines(file: CommitFile, one: Spot, other: Spot, isIn: boolean): void {
    const isAhead = (one.part - other.part || one.line - other.line) < 0;
    const [first, last] = isAhead ? [one, other] : [other, one];
    file.parts.forEach((part, at) => {
      if (at < first.part || at > last.part) return;
      const from = at === first.part ? first.line : 0;
      const to = at === last.part ? last.line + 1 : linesIn(part);
      this.#byPart.set(part.key, withRun(this.of(file, part), from, to, isIn));
    });
  }
}
