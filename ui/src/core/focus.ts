export function focusComposer(): HTMLTextAreaElement | null {
  const field = document.querySelector<HTMLTextAreaElement>('textarea[aria-label=Message]');
  field?.focus();
  return field;
}
