import type { Content } from '../../contract';
import type { Entry } from './rows.svelte';

/** What the component for one kind of block is given. */
export interface BlockProps<Kind extends Content['kind']> {
  entry: Entry;
  content: Extract<Content, { kind: Kind }>;
}
