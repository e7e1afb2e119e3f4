interface Tree {
  rows: { level: number }[];
  cursor: number;
  /** Whether the row at the cursor is expanded. Absent for one that holds nothing. */
  isOpen?: boolean;
  /** Takes any number, and stops at the ends. */
  moveTo: (index: number) => void;
  toggle: () => void;
  choose: () => void;
}

const PAGE = 15;

/** What a key does in any tree, if anything. */
export function treeKey(key: string, tree: Tree): (() => unknown) | undefined {
  const { rows, cursor, isOpen, moveTo, toggle, choose } = tree;
  const level = rows[cursor]?.level ?? 0;
  const parent = rows.findLastIndex((row, index) => index < cursor && row.level < level);
  return {
    ArrowDown: () => moveTo(cursor + 1),
    ArrowUp: () => moveTo(cursor - 1),
    PageDown: () => moveTo(cursor + PAGE),
    PageUp: () => moveTo(cursor - PAGE),
    Home: () => moveTo(0),
    End: () => moveTo(Infinity),
    ArrowRight: () => (isOpen === false ? toggle() : isOpen && moveTo(cursor + 1)),
    ArrowLeft: () => (isOpen ? toggle() : parent >= 0 && moveTo(parent)),
    Enter: choose,
    ' ': choose,
  }[key];
}
