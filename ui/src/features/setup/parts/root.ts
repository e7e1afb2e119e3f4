import { createContext } from 'svelte';

/** The folder of the session whose set-up is on show. */
export const [getRoot, setRoot] = createContext<() => string>();

/** The path from `root`, if it lies inside. */
export function within(root: string, path: string): string | undefined {
  return path.startsWith(`${root}/`) ? path.slice(root.length + 1) : undefined;
}
