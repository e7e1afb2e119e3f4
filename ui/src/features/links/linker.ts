// Finds the links in what is in view: in one call, after the text has settled, and again when the
// disk changes.

import { attempt } from '../../core/attempt';
import { call, messageOf } from '../../core/bridge';
import { onDiskChange } from '../../core/disk';
import { hostIdOf } from '../../core/hosts/ids';
import { onParking } from '../../core/transcript/parking';
import type { Origin } from './link';
import { markdownRuns, outputRun, type Run } from './runs';
import { applyLinks } from './wrap';

/** A part of the page that is scanned as a whole. */
interface Unit {
  origin: Origin;
  /** Does whatever must wait, and gives the function that reads the page. */
  prepare: () => Promise<() => Run[]>;
  /** The value of `diskVersion` at its last scan. */
  scannedAt?: number;
}

/** Text that is rushing past is scanned once the view has been still for this long. */
const STILL_MS = 70;
const DISK_DELAY_MS = 250;
/** A longer list, table or paragraph is scanned part by part, as each comes into view. */
const MAX_PARTS = 64;
/** One call takes about this many characters, and a run of more is left as plain text. */
const MAX_CHARACTERS = 1_000_000;
/** How a row under a file's name begins, as ripgrep and ESLint print them. */
const ROW = /^(\s*\d+[:-]|--$)/;

const units = new WeakMap<Element, Unit>();
const visible = new Set<Element>();
let diskVersion = 0;
let timer: ReturnType<typeof setTimeout> | undefined;
/** The hosts that are being asked. */
const scanning = new Set<number>();

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting) visible.add(target);
    else visible.delete(target);
  }
  clearTimeout(timer);
  timer = undefined;
  scanSoon(STILL_MS);
});

onDiskChange((changes) => {
  if (changes?.folders.length === 0) return;
  diskVersion++;
  scanSoon(DISK_DELAY_MS);
});

onParking((group, parked) => {
  for (const element of group.querySelectorAll('*')) {
    if (!units.has(element)) continue;
    visible.delete(element);
    observer[parked ? 'unobserve' : 'observe'](element);
  }
});

/** Links a chunk of rendered markdown. Call it again if its text changes. */
export function linkMarkdown(chunk: Element, origin: Origin): void {
  const tail = chunk.querySelector('[data-tail]');
  const isLong = tail && (tail.childElementCount > MAX_PARTS || tail.querySelector('.group + *'));
  for (const part of isLong ? [...chunk.querySelectorAll('thead'), ...tail.children] : [chunk]) {
    watch(part, { origin, prepare: async () => () => markdownRuns(part) });
  }
}

/**
 * Links the `lines` of a command's output in `host`. Call it again if they change.
 * `above` gives the text of the lines before them, where a heading may be.
 */
export function linkOutput(
  host: Element,
  origin: Origin,
  lines: () => Element[],
  above: () => Promise<string[]>,
): void {
  const prepare = async () => {
    const earlier = ROW.test(lines()[0]?.textContent ?? '') ? await above() : [];
    const heading = earlier.findLast((line) => !ROW.test(line));
    return () => [outputRun(lines(), heading)];
  };
  watch(host, { origin, prepare });
}

function watch(element: Element, unit: Unit): void {
  units.set(element, unit);
  observer.observe(element);
  if (visible.has(element)) scanSoon(STILL_MS);
}

function scanSoon(delay: number): void {
  timer ??= setTimeout(async () => {
    timer = undefined;
    const waiting = due();
    const session = waiting[0]?.unit.origin.session;
    if (session === undefined) return;
    scanning.add(hostIdOf(session));
    // A root that is gone is reported where it matters, and text without links is still readable.
    await scan(session, waiting).catch((failure) =>
      attempt('log_error', { message: messageOf(failure) }),
    );
    scanning.delete(hostIdOf(session));
    if (due().length > 0) scanSoon(DISK_DELAY_MS);
  }, delay);
}

function due(): { element: Element; unit: Unit }[] {
  return [...visible].flatMap((element) => {
    const unit = units.get(element);
    if (!unit || scanning.has(hostIdOf(unit.origin.session))) return [];
    return unit.scannedAt !== diskVersion && element.isConnected ? { element, unit } : [];
  });
}

async function scan(session: number, waiting: ReturnType<typeof due>): Promise<void> {
  const batch = [];
  let size = 0;
  for (const { element, unit } of waiting) {
    if (unit.origin.session !== session || size > MAX_CHARACTERS) continue;
    unit.scannedAt = diskVersion;
    const read = await unit.prepare();
    const runs = read();
    const length = runs.reduce((sum, { text }) => sum + text.length, 0);
    if (length > MAX_CHARACTERS) continue;
    batch.push({ element, unit, read, runs });
    size += length;
  }
  const asked = batch.flatMap(({ unit, runs }) =>
    runs.map(({ text, context }) => ({ text, context, cwd: unit.origin.cwd, at: unit.origin.at })),
  );
  const answers = await call('link_runs', { session, runs: asked });
  for (const { element, unit, read, runs } of batch) {
    const pieces = answers.splice(0, runs.length);
    // The page may have changed meanwhile, and whoever changed it asks for another scan.
    const now = read();
    const isSame = now.length === runs.length && now.every((it, n) => it.text === runs[n]?.text);
    if (isSame && units.get(element) === unit) applyLinks(element, now, pieces, unit.origin);
  }
}
