// Lays links over the text in view. They are the transcript's own, so they share its scanner, its
// tooltip and its menu.

import type { Terminal as Xterm } from '@xterm/xterm';
import { attempt } from '../../../core/attempt';
import { call, messageOf } from '../../../core/bridge';
import { onDiskChange } from '../../../core/disk';
import { markLink } from '../../links/link';
import { Rows, type Cells } from './cells';

/** While the screen changes, it is scanned this often. */
const PACE_MS = 200;
/** The rows above the view that are read too, where a file's name may head its matches. */
const REACH_ROWS = 50;
const ADDRESS = /\bhttps?:\/\/[^\s<>"'`]*[^\s<>"'`.,;:!?)\]]/g;

interface Found {
  cells: Cells;
  tag: 'a' | 'span';
  mark: (element: HTMLElement) => void;
}

/** Keeps the links current, until the function that it returns is called. */
export function showLinks(xterm: Xterm, terminal: number, session: number): () => void {
  const layer = document.createElement('div');
  layer.className = 'terminal-links';
  // Ahead of the shell's field, from which Tab never leads on.
  xterm.element?.querySelector('.xterm-screen')?.prepend(layer);
  // A click on a link leaves the keyboard with the shell.
  layer.addEventListener('pointerup', () => setTimeout(() => xterm.focus()));
  let shown = new Map<HTMLElement, Cells>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isStale = false;

  /** A link stays for as long as its text is in view, and the program leaves the mouse to us. */
  function place(element: HTMLElement, { row, start, end, text }: Cells): void {
    const buffer = xterm.buffer.active;
    const top = row - buffer.viewportY;
    const isThere = buffer.getLine(row)?.translateToString(false, start, end) === text;
    if (!isThere || top < 0 || top >= xterm.rows || xterm.modes.mouseTrackingMode !== 'none') {
      element.remove();
      shown.delete(element);
      return;
    }
    const [x, y] = [100 / xterm.cols, 100 / xterm.rows];
    element.style.cssText = `left: ${start * x}%; width: ${(end - start) * x}%; top: ${top * y}%; height: ${y}%`;
    if (!element.parentNode) layer.append(element);
  }

  async function scan(): Promise<void> {
    const { viewportY } = xterm.buffer.active;
    const rows = new Rows(
      xterm.buffer.active,
      Math.max(0, viewportY - REACH_ROWS),
      viewportY + xterm.rows,
    );
    const found = [...addressesIn(rows), ...(await filesIn(rows, terminal, session))];
    // A link that stays keeps its element, and with it the tooltip and the focus.
    const old = new Map([...shown].map(([element, cells]) => [JSON.stringify(cells), element]));
    shown = new Map();
    for (const { cells, tag, mark } of found) {
      const element = old.get(JSON.stringify(cells)) ?? document.createElement(tag);
      old.delete(JSON.stringify(cells));
      element.textContent ||= cells.text;
      mark(element);
      shown.set(element, cells);
      place(element, cells);
    }
    old.forEach((element) => element.remove());
  }

  function scanSoon(): void {
    isStale = true;
    timer ??= setTimeout(async () => {
      isStale = false;
      // Text without links is still readable.
      if (layer.isConnected)
        await scan().catch((it) => attempt('log_error', { message: messageOf(it) }));
      timer = undefined;
      if (isStale) scanSoon();
    }, PACE_MS);
  }

  const renders = xterm.onRender(() => {
    shown.forEach((cells, element) => place(element, cells));
    scanSoon();
  });
  const ignoreDisk = onDiskChange(scanSoon);
  return () => {
    renders.dispose();
    ignoreDisk();
    layer.remove();
  };
}

function addressesIn(rows: Rows): Found[] {
  return [...rows.text.matchAll(ADDRESS)].flatMap(({ 0: url, index }) => {
    const mark = (element: HTMLElement) => {
      [element.dataset.url, element.title, element.role, element.tabIndex] = [url, url, 'link', 0];
    };
    return rows.cellsOf(index, url.length).map((cells) => ({ cells, tag: 'a' as const, mark }));
  });
}

async function filesIn(rows: Rows, terminal: number, session: number): Promise<Found[]> {
  const cwd = (await call('terminal_folder', { terminal })) ?? undefined;
  const runs = [{ text: rows.text, context: 'output' as const, cwd }];
  const [pieces = []] = await call('link_runs', { session, runs });
  let end = 0;
  return pieces.flatMap((piece) => {
    const start = end;
    end += piece.text.length;
    // Every prompt names the folder that it is in, which leads nowhere new.
    if (piece.type !== 'link' || cwd?.endsWith(piece.text.replace(/^~/, ''))) return [];
    const mark = (element: HTMLElement) =>
      markLink({ session, cwd, element, reference: piece.reference }, piece.state);
    return rows.cellsOf(start, end - start).map((cells) => ({ cells, tag: 'span' as const, mark }));
  });
}
