// Stands between ssh and a real engine, and tells the lies in ~/lies.json:
//
//   replies   what to answer each of these commands, whatever the engine said
//   updates   added to the next frame, once
//   messages  sent along with those

import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';

const READY = 'lectern-bridge: ready\n';
const bridge = spawn(process.argv[2], ['bridge'], { stdio: ['pipe', 'pipe', 'inherit'] });
const commands = new Map();
let extraMessages = 0;
let hasAdded = false;

function send(to, message) {
  const json = Buffer.from(JSON.stringify(message));
  const length = Buffer.alloc(4);
  length.writeUInt32BE(json.length);
  to.write(Buffer.concat([length, json]));
}

/** With a `greeting`, all up to its end is passed on as it is. */
function onMessage(from, greeting, handle) {
  let unread = Buffer.alloc(0);
  from.on('data', (bytes) => {
    unread = Buffer.concat([unread, bytes]);
    if (greeting) {
      if (!unread.includes(greeting)) return;
      const end = unread.indexOf(greeting) + greeting.length;
      process.stdout.write(unread.subarray(0, end));
      [unread, greeting] = [unread.subarray(end), ''];
    }
    while (unread.length >= 4 && unread.length >= 4 + unread.readUInt32BE()) {
      const end = 4 + unread.readUInt32BE();
      handle(JSON.parse(unread.subarray(4, end)));
      unread = unread.subarray(end);
    }
  });
}

onMessage(process.stdin, '', (message) => {
  if (message.call) commands.set(message.call.id, message.call.command.name);
  if (message.received) message.received -= extraMessages;
  send(bridge.stdin, message);
});

onMessage(bridge.stdout, READY, (message) => {
  const lies = JSON.parse(readFileSync(`${process.env.HOME}/lies.json`));
  const lie = lies.replies?.[commands.get(message.reply?.id)];
  if (lie !== undefined) message.reply.result = { Ok: lie };
  if (message.frame && lies.updates && !hasAdded) {
    hasAdded = true;
    message.frame.parts.push(...lies.updates.map((update) => ({ update })));
    lies.messages.forEach((extra) => send(process.stdout, extra));
    extraMessages = lies.messages.length;
  }
  send(process.stdout, message);
});

process.stdin.on('end', () => bridge.stdin.end());
bridge.on('close', () => process.exit());
