// What the core says outside any session.

import { toast } from '../core/toasts.svelte';
import { onUpdate } from '../core/updates';

export const alerts = $state<{ store: string | null }>({ store: null });

onUpdate('storeTrouble', ({ message }) => (alerts.store = message));
onUpdate('toast', ({ message }) => toast(message));
