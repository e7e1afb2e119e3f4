import type { Component } from 'svelte';
import type { Content } from '../../../contract';
import type { BlockProps } from '../../../core/transcript/props';
import { Lazy } from '../../../kit/lazy.svelte';
import assistant from './Assistant.svelte';
import notice from './Notice.svelte';
import user from './User.svelte';

type Kind = Content['kind'];
type Views = { [K in Kind]: Component<BlockProps<K>> };

const EVERYDAY = { user, assistant, notice } satisfies Partial<Views>;

export const cards = new Lazy<Omit<Views, keyof typeof EVERYDAY>>(() => import('./cards'));

/** The component for a kind of block, or nothing while it loads. */
export function viewOf(kind: Kind): Component<BlockProps<Kind>> | undefined {
  const views: Partial<Views> | undefined = kind in EVERYDAY ? EVERYDAY : cards.current;
  return views?.[kind] as Component<BlockProps<Kind>> | undefined;
}
