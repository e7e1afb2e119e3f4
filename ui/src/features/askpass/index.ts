// What a program waits to hear from the user: a passphrase or the like for git, ssh and gpg, and
// whether a host may be given `lectern-host`. One question shows at a time.

import type { AskpassRequest, SshQuestion } from '../../contract';
import { typingPause } from '../../core/typing';
import { onUpdate } from '../../core/updates';
import type { Feature } from '../feature';

const TYPING_PAUSE_MS = 1500;

let requests: AskpassRequest[] = [];
let questions: SshQuestion[] = [];

async function show() {
  const { showOne } = await import('./showing');
  // It takes the focus, so the rest of a sentence would go to the program as its answer.
  await typingPause(TYPING_PAUSE_MS);
  showOne(requests, questions);
}

export const askpass: Feature = {
  start() {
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
