/** "1 file", "1,200 files". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** "40ms", "1.5s", "2m 5s". */
export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)}ms`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${(ms / 1000).toFixed(1)}s`;
  return `${Math.floor(seconds / 60)}m ${seconds % 60}s`;
}

/** "12 bytes", "1.5 MB". */
export function sizeOf(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(bytes || 1) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${['bytes', 'KB', 'MB', 'GB'][power]}`;
}

/** In minutes, the longest first. */
const AGES = Object.entries({ y: 525_600, mo: 43_200, w: 10_080, d: 1440, h: 60, m: 1 });

/** "now", "5m", "3d". */
export function age(ms: number): string {
  const minutes = ms / 60_000;
  const unit = AGES.find(([, length]) => minutes >= length);
  return unit ? `${Math.floor(minutes / unit[1])}${unit[0]}` : 'now';
}

/** The source of a pattern that matches just this text. */
export function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}
