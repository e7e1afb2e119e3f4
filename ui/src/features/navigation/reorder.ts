// Drags a tab with the pointer. The webview's own drag and drop is taken by dropped files.

import { attempt } from '../../core/attempt';

const SLACK_PX = 6;

export function dragTab(
  down: PointerEvent & { currentTarget: HTMLElement },
  session: number,
): void {
  if (down.button !== 0 || down.target instanceof HTMLInputElement) return;
  const tab = down.currentTarget;
  const others = [...(tab.parentElement?.children ?? [])].filter((other) => other !== tab);
  const drag = new AbortController();
  let dragged = false;

  function move({ clientX }: PointerEvent) {
    dragged ||= Math.abs(clientX - down.clientX) > SLACK_PX;
    if (!dragged) return;
    tab.toggleAttribute('data-dragged', true);
    tab.style.translate = `${clientX - down.clientX}px`;
  }

  async function drop({ type, clientX }: PointerEvent) {
    drag.abort();
    const index = others.filter((other) => {
      const { left, width } = other.getBoundingClientRect();
      return left + width / 2 < clientX;
    }).length;
    if (dragged && type === 'pointerup') await attempt('move_tab', { session, index });
    tab.removeAttribute('data-dragged');
    tab.style.translate = '';
  }

  addEventListener('pointermove', move, drag);
  addEventListener('pointerup', drop, drag);
  addEventListener('pointercancel', drop, drag);
}
