/** A forwarded port answers to these names too. */
const KEPT = /^((.+\.)?localhost\.?|127\.0\.0\.1|\[::1\])$/;
/** A server that listens everywhere prints one of the last two. */
const OTHERS = /^(127\.\d+\.\d+\.\d+|\[::ffff:7f..:.*\]|0\.0\.0\.0|\[::\])$/;
const USUAL_PORTS: Record<string, number | undefined> = { 'http:': 80, 'https:': 443 };

/** The port that a web address names, if it is on the machine that reads it. */
export function loopbackPort(address: string): number | undefined {
  if (!URL.canParse(address)) return undefined;
  const { protocol, hostname, port } = new URL(address);
  const usual = USUAL_PORTS[protocol];
  if (!usual || !(KEPT.test(hostname) || OTHERS.test(hostname))) return undefined;
  return port ? Number(port) : usual;
}

/** The same address, on this machine's `port`. */
export function throughPort(address: string, port: number): string {
  const url = new URL(address);
  if (!KEPT.test(url.hostname)) url.hostname = 'localhost';
  url.port = String(port);
  return url.href;
}
