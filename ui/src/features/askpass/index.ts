// What a program waits to hear from the user: a passphrase or the like for git, ssh and gpg, and
// whether a host may be given `lectern-host`. One question shows at a time.

import type { AskpassRequest, SshQuestion } from '../../contract';
import { onUpdate } from '../../core/updates';
import type { Feature } from '../feature';
import { typingPause, watchTyping } from './typing';

let requests: AskpassRequest[] = [];
let questions: SshQuestion[] = [];

async function show() {
  const { showOne } = await import('./showing');
  await typingPause();
  showOne(requests, questions);
}

export const askpass: Feature = {
  start() {
    watchTyping();
    onUpdate('askpass', (update) => {
      requests = update.requests;
      show();
    });
    onUpdate('hosts', () => requests.length && show());
    onUpdate('sshQuestions', (update) => {
      questions = update.questions;
      show();
    });
  },
};
