import { mount, unmount, type Component } from 'svelte';

let current: object | undefined;

/** Shows a component whose root is a `Dialog`, in place of any other. */
export function openDialog<Props extends Record<string, unknown>>(
  component: Component<Props>,
  props: Props,
): void {
  closeDialog();
  current = mount(component, { target: document.body, props });
}

export function closeDialog(): void {
  // Closing, unlike removing, gives the focus back.
  document.querySelector<HTMLDialogElement>('dialog:not(.above)')?.close();
  if (current) unmount(current);
  current = undefined;
}

/** Shows one that has an `onclose` above any other, until the function that it returns is called. */
export function openAbove<Props extends Record<string, unknown>>(
  component: Component<Props>,
  props: Props,
): () => void {
  const target = document.body.appendChild(document.createElement('div'));
  const mounted = mount(component, { target, props });
  return () => {
    target.querySelector('dialog')?.close();
    unmount(mounted);
    target.remove();
  };
}
