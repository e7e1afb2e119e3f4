import type { AskpassRequest, SshQuestion } from '../../contract';
import { call } from '../../core/bridge';
import { hostOf, isOffline } from '../../core/hosts/hosts.svelte';
import { openAbove } from '../../kit/dialogs';
import AskpassDialog from './AskpassDialog.svelte';
import InstallDialog from './InstallDialog.svelte';

let shown: { key: string; close: () => void } | undefined;

/** The one on show stays for as long as it waits, lest an answer be typed into another. */
export function showOne(requests: AskpassRequest[], questions: SshQuestion[]): void {
  // A host that is away can take no answer, and its prompt would block the window until it is back.
  const answerable = requests.filter(({ id }) => !isOffline(id));
  const waiting = [
    ...answerable.map((it) => ({ key: `engine ${it.id}`, open: () => openRequest(it) })),
    ...questions.map((it) => ({ key: `ssh ${it.id}`, open: () => openQuestion(it) })),
  ];
  if (waiting.some(({ key }) => key === shown?.key)) return;
  shown?.close();
  const [next] = waiting;
  shown = next && { key: next.key, close: next.open() };
}

function openRequest({ id, prompt }: AskpassRequest) {
  const host = hostOf(id)?.name;
  return openAbove(AskpassDialog, {
    prompt,
    asker: host && `A program on ${host} asks. Your answer goes to that host.`,
    reply: (answer: string | null) => call('answer_askpass', { id, answer }),
  });
}

function openQuestion({ id, host, asks }: SshQuestion) {
  const reply = (answer: string | null) => call('answer_ssh', { id, answer });
  return asks.type === 'install'
    ? openAbove(InstallDialog, { host, isUpdate: asks.isUpdate, reply })
    : openAbove(AskpassDialog, { prompt: asks.prompt, asker: `Connecting to ${host}`, reply });
}
