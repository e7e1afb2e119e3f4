// On another host, `localhost` is that host, so a link to it goes through a forwarded port.

import { attempt } from '../attempt';
import { call } from '../bridge';
import { reportFailure } from '../toasts.svelte';
import { hostIdOf, LOCAL } from './ids';
import { loopbackPort, throughPort } from './loopback';

/** Opens a web link that `session` has shown. */
export async function openLink(url: string, session: number | null): Promise<void> {
  const [host, port] = [session === null ? LOCAL : hostIdOf(session), loopbackPort(url)];
  if (host === LOCAL || port === undefined) return void attempt('open_url', { url });
  const local = await call('forward_port', { host, port }).catch(reportFailure);
  if (local !== undefined) await attempt('open_url', { url: throughPort(url, local) });
}
