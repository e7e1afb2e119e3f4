// The window's copy of the settings file, and the settings that change its looks.

import type { Settings, SettingsReport } from '../../contract';
import { rebind, usualShortcut } from '../../core/actions/bindings.svelte';
import { call, messageOf } from '../../core/bridge';
import { reportFailure, toast } from '../../core/toasts.svelte';
import { onUpdate } from '../../core/updates';

/** An editor may empty the file a moment before it fills it. */
const SETTLE_MS = 60;

class SettingsState {
  report = $state.raw<SettingsReport>();
  /** The last that could be read. */
  values = $state.raw<Settings>();
  /** Why the last change was not saved. */
  refusal = $state<string>();
  /** The shortcuts that cannot be used, and those that clash. */
  keyMistakes = $state.raw<string[]>([]);
  /** The height of a line of code, for the lists that have to know it. */
  readonly codeRow = $derived(codeSizes(this.values?.font_size).row);
  #turn = 0;
  #hasHadKeys = false;

  async load(): Promise<void> {
    const turn = ++this.#turn;
    const report = await call('settings', {}).catch(reportFailure);
    if (report && turn === this.#turn) this.receive(report);
  }

  receive(report: SettingsReport): void {
    const [mistake] = report.mistakes;
    if (mistake && mistake.message !== this.report?.mistakes[0]?.message) {
      toast(`settings.toml${mistake.line ? `, line ${mistake.line}` : ''}: ${mistake.message}`);
    }
    this.report = report;
    this.values = report.settings ?? this.values;
    if (!this.values) return;
    applyLooks(this.values);
    this.#hasHadKeys ||= Object.keys(this.values.keys).length > 0;
    if (this.#hasHadKeys) this.#applyKeys();
  }

  /** Changes some shortcuts, by id. The file keeps only those that are not the usual ones. */
  setKeys(changes: Record<string, string>): Promise<void> {
    const all = Object.entries({ ...this.values?.keys, ...changes });
    const own = all.filter(([id, key]) => !(id in changes) || key !== (usualShortcut(id) ?? ''));
    return this.set('keys', Object.fromEntries(own));
  }

  async #applyKeys(): Promise<void> {
    const { clashesAmong, vetted } = await import('./clashes');
    const { usable, mistakes } = vetted(this.values?.keys ?? {});
    rebind(usable);
    mistakes.push(...clashesAmong(Object.keys(usable)));
    const news = mistakes.find((mistake) => !this.keyMistakes.includes(mistake));
    if (news) toast(`settings.toml: ${news}`);
    this.keyMistakes = mistakes;
  }

  async set<Key extends keyof Settings>(key: Key, value: Settings[Key]): Promise<void> {
    this.refusal = await call('set_setting', { key, value }).then(() => undefined, messageOf);
    await this.load();
  }
}

/** Code is a little smaller than the text around it, but never too small to read. */
function codeSizes(fontSize = 14): { text: number; row: number } {
  const text = Math.max(11, fontSize - 2);
  return { text, row: Math.round(1.5 * text) };
}

function applyLooks({ theme, font_size }: Settings): void {
  const root = document.documentElement;
  root.dataset.theme = theme;
  root.style.setProperty('--text-body', `${font_size}px`);
  const code = codeSizes(font_size);
  root.style.setProperty('--text-code', `${code.text}px`);
  root.style.setProperty('--code-row', `${code.row}px`);
}

export const settings = new SettingsState();

/** Keeps the copy, and with it the window's looks, up with the file. */
export function followSettings(): void {
  onUpdate('settings', ({ report }) => settings.receive(report));

  let reloading: ReturnType<typeof setTimeout> | undefined;

  onUpdate('settingsChanged', () => {
    clearTimeout(reloading);
    reloading = setTimeout(() => settings.load(), SETTLE_MS);
  });
}
