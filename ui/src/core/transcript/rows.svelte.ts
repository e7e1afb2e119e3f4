import type { Block, BlockRef, Fold, Page, PageSpan, Row } from '../../contract';
import { attempt } from '../attempt';
import { hasFailed } from './failures';
import { Markup } from './markup';
import { covers, narrowed, withPage, type Span } from './span';

/** A block that the window holds. It stays the same object for as long as it is held. */
export class Entry {
  readonly id: number;
  readonly at: BlockRef;
  readonly markup: Markup;
  block: Block;
  /** The length of `markup`, as state. */
  chunks: number;
  /** It only reads and searches, and has not failed. */
  readonly explores: boolean;
  readonly fold: Fold | undefined;

  constructor(session: number, { block, edits }: Row) {
    this.id = block.id;
    this.at = { session, parent: block.parent, id: block.id };
    this.markup = new Markup(this.at, edits, block.state === 'running');
    this.block = $state.raw(block);
    this.chunks = $state(this.markup.length);
    this.explores = $derived(
      this.block.content.kind === 'command' &&
        this.block.content.command.explores.length > 0 &&
        !hasFailed(this.block),
    );
    this.fold = $derived(this.block.fold);
  }

  update({ block, edits }: Row): void {
    this.block = block;
    this.markup.apply(edits, block.state === 'running');
    this.chunks = this.markup.length;
  }
}

/** The rows of a session, or of one sub-agent, paged from the store. */
export class Rows {
  /** Absent until the first page. */
  span = $state.raw<Span<Entry>>();
  readonly #session: number;
  readonly #parent: number | null;
  /** Resolves each `load` that awaits a page. */
  readonly #waiting: (() => void)[] = [];

  constructor(session: number, parent: number | null) {
    this.#session = session;
    this.#parent = parent;
  }

  /** Resolves once the page has arrived, or has failed. */
  async load(span: PageSpan): Promise<void> {
    const arrived = new Promise<void>((resolve) => this.#waiting.push(resolve));
    const args = { session: this.#session, parent: this.#parent, span };
    if (!(await attempt('load_page', args))) this.#waiting.pop()?.();
    await arrived;
  }

  /** Asks for the page past one end, if there is one and nothing is on its way. */
  loadMore(type: 'before' | 'after'): void {
    const [exists, edge] =
      type === 'before'
        ? [this.span?.hasOlder, this.span?.rows[0]]
        : [this.span?.hasNewer, this.span?.rows.at(-1)];
    if (exists && edge && this.#waiting.length === 0) this.load({ type, id: edge.id });
  }

  receivePage(page: Page): void {
    const rows = page.rows.map((row) => new Entry(this.#session, row));
    this.span = withPage(this.span, { ...page, rows });
    this.#waiting.shift()?.();
  }

  receiveRow(row: Row): void {
    if (!this.span) return;
    const { rows } = this.span;
    const at = rows.findLastIndex(({ id }) => id <= row.block.id);
    if (rows[at]?.id === row.block.id) {
      rows[at].update(row);
    } else if (covers(this.span, row.block.id)) {
      this.span = { ...this.span, rows: rows.toSpliced(at + 1, 0, new Entry(this.#session, row)) };
    }
  }

  keepOnly(first: number, last: number): void {
    if (this.span) this.span = narrowed(this.span, first, last);
  }
}
