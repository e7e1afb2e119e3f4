import type { ConfigLayer } from '../../../contract';

export type Tone = 'green' | 'yellow' | 'red';
export type State = { text: string; tone?: Tone };

export const LAYERS: Record<ConfigLayer, string> = {
  builtIn: 'Built in',
  system: 'System',
  user: 'User',
  profile: 'Profile',
  project: 'Project',
  plugin: 'Plugin',
  flags: 'Command line',
  managed: 'Managed',
};

/** "900 B", "32 KiB". */
export function size(bytes: number): string {
  return bytes < 1024 ? `${bytes} B` : `${Number((bytes / 1024).toFixed(1))} KiB`;
}
