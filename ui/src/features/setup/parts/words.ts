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
