import type { Action } from '../core/actions/registry';
import { attempt } from '../core/attempt';
import { Remembered } from '../core/remembered.svelte';

const STEPS = [0.5, 0.67, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2];
const zoom = new Remembered<number>('zoom', 1);
/** The core runs calls side by side, so each waits for the last, or an older one could win. */
let applied = Promise.resolve(true);

function setZoom(factor = zoom.value): void {
  zoom.value = factor;
  applied = applied.then(() => attempt('set_zoom', { factor }));
}

/** The webview starts each launch at its actual size. */
export function restoreZoom(): void {
  if (zoom.value !== 1) setZoom();
}

const zoomIn: Action = {
  id: 'zoom.in',
  title: 'Zoom in',
  shortcut: 'Mod+=',
  run: () => setZoom(STEPS.find((step) => step > zoom.value)),
};

const zoomOut: Action = {
  id: 'zoom.out',
  title: 'Zoom out',
  shortcut: 'Mod+-',
  run: () => setZoom(STEPS.findLast((step) => step < zoom.value)),
};

const resetZoom: Action = {
  id: 'zoom.reset',
  title: 'Reset zoom',
  shortcut: 'Mod+0',
  run: () => setZoom(1),
};

export const zoomActions = [zoomIn, zoomOut, resetZoom];
