// A set of lines as sorted runs, each a start and an end.

export type Runs = [number, number][];

export function includes(runs: Runs, line: number): boolean {
  return runs.some(([start, end]) => start <= line && line < end);
}

export function sizeOf(runs: Runs, from = 0, to = Infinity): number {
  return runs.reduce(
    (sum, run) => sum + Math.max(0, Math.min(run[1], to) - Math.max(run[0], from)),
    0,
  );
}

/** With the lines from `from` up to `to` put in, or taken out. */
export function withRun(runs: Runs, from: number, to: number, isIn: boolean): Runs {
  const all: Runs = [
    ...runs.map(([start, end]): Runs[0] => [start, Math.min(end, from)]),
    [from, isIn ? to : from],
    ...runs.map(([start, end]): Runs[0] => [Math.max(start, to), end]),
  ];
  const joined: Runs = [];
  for (const [start, end] of all.filter(([start, end]) => start < end)) {
    const last = joined.at(-1);
    if (last?.[1] === start) last[1] = end;
    else joined.push([start, end]);
  }
  return joined;
}
