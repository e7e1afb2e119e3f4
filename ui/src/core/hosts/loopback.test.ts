import { expect, test } from 'vitest';
import { loopbackPort, throughPort } from './loopback';

test.each([
  ['http://localhost:5173/a?b#c', 5173, 'http://localhost:9000/a?b#c'],
  ['HTTPS://Shop.LOCALHOST', 443, 'https://shop.localhost:9000/'],
  ['http://127.1:81', 81, 'http://127.0.0.1:9000/'],
  ['http://127.0.0.2', 80, 'http://localhost:9000/'],
  ['http://0.0.0.0:8000/', 8000, 'http://localhost:9000/'],
  ['http://[::]:8000/', 8000, 'http://localhost:9000/'],
  ['http://[::1]:8000/', 8000, 'http://[::1]:9000/'],
])('%s is on the host', (address, port, forwarded) => {
  expect([loopbackPort(address), throughPort(address, 9000)]).toEqual([port, forwarded]);
});

test.each(['https://localhost.example.com', 'http://notlocalhost', 'mailto:a@localhost', 'a b'])(
  '%s is not',
  (address) => expect(loopbackPort(address)).toBeUndefined(),
);
