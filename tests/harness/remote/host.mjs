// Runs the host's sshd, and joins its network to the test's through two Unix sockets.
// It prints its process id once the host is up, and ends when its input does.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { resolve } from 'node:path';

const [program, modelPort] = process.argv.slice(2);

function relay(from, to) {
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (near) => {
    const far = connect({ ...to, allowHalfOpen: true, noDelay: true });
    near.on('error', () => far.destroy()).pipe(far);
    far.on('error', () => near.destroy()).pipe(near);
  });
  return once(server.listen(from), 'listening');
}

await relay({ path: 'sshd.socket' }, { host: '127.0.0.1', port: 2222 });
await relay({ host: '127.0.0.1', port: Number(modelPort) }, { path: 'model.socket' });

const sshd = spawn(program, ['-D', '-e', '-f', resolve('sshd_config')]);
sshd.stderr.pipe(process.stderr);
sshd.stderr.on('data', (text) => text.includes('Server listening') && console.log('%s', process.pid));
sshd.on('exit', () => process.exit());
process.stdin.on('end', () => sshd.kill()).resume();
