// What the core says outside any session.

import { toast } from './toasts.svelte';
import { onUpdate } from './updates';

/** A lasting warning about the store, and whether it is of work that quitting would lose. */
export const alerts = $state({ store: null as string | null, isUnsaved: false });

onUpdate('storeTrouble', ({ message, isUnsaved }) => {
  alerts.store = message;
  alerts.isUnsaved = isUnsaved;
});
onUpdate('toast', ({ message }) => toast(message));
