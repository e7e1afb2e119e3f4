// What the core says outside any session.

import { onUpdate } from '../core/updates';
import { toast } from '../kit/toasts.svelte';

export const trouble = $state<{ store: string | null }>({ store: null });

onUpdate('storeTrouble', ({ message }) => (trouble.store = message));
onUpdate('toast', ({ message }) => toast(message));
