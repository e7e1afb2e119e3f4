// The only module that knows Tauri.

import { Channel, invoke } from '@tauri-apps/api/core';
import type { Commands, Failure, Frame } from '../contract';

export type CommandName = keyof Commands;
export type Args<Name extends CommandName> = Commands[Name]['args'];

/** Runs a command of the core. Rejects with a `Failure`. */
export function call<Name extends CommandName>(
  name: Name,
  args: Args<Name>,
): Promise<Commands[Name]['result']> {
  return invoke('call', { name, args });
}

/** Likewise for a command that has no id to say which host it is for. */
export function callOn<Name extends CommandName>(
  host: number,
  name: Name,
  args: Args<Name>,
): Promise<Commands[Name]['result']> {
  return invoke('call', { name, args: { ...args, host } });
}

/** Opens the one channel on which the core sends its updates. */
export function subscribe(receive: (frame: Frame) => void): Promise<void> {
  return invoke('subscribe', { channel: new Channel(receive) });
}

/** The sentence to show for whatever a call rejected with. */
export function messageOf(failure: unknown): string {
  return (failure as Partial<Failure> | null)?.message ?? String(failure);
}

/** Whether a call failed only because its host is not connected. */
export function isOfflineFailure(failure: unknown): boolean {
  return (failure as Partial<Failure> | null)?.code === 'OFFLINE';
}
