// The remote folder that a launch has asked for, until it shows.

import { call, messageOf } from '../../core/bridge';
import { sessions } from '../../core/sessions/sessions.svelte';
import { reportFailure } from '../../core/toasts.svelte';

class Opening {
  current = $state.raw<{ url: string; failure?: string }>();

  async open(url: string): Promise<void> {
    const own = (this.current = { url });
    try {
      await call('open_remote', { url });
      if (this.current === own) this.current = undefined;
    } catch (failure) {
      // It has the window only while no session does.
      const isShown = this.current === own && !sessions.active;
      if (this.current === own) {
        this.current = isShown ? { url, failure: messageOf(failure) } : undefined;
      }
      if (!isShown) reportFailure(failure);
    }
  }
}

export const opening = new Opening();
