import type { ForwardedPort } from '../../contract';

class Forwarded {
  all = $state.raw<ForwardedPort[]>([]);
}

export const forwarded = new Forwarded();
