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
      // It has the window only while no session does, which the page may have yet to hear.
      if (this.current !== own || sessions.active) reportFailure(failure);
      if (this.current === own) this.current = { url, failure: messageOf(failure) };
    }
  }
}

export const opening = new Opening();
