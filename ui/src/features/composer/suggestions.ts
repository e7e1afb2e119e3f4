// How the core's suggestions, and the commands, read in a list.

import type { PromptInfo, Session, Suggestion, Suggestions } from '../../contract';
import { whyUnsupported } from './choices/offers.svelte';
import { COMMANDS } from './commands';
import type { Option } from '../../kit/options';

export function promptOption(prompt: PromptInfo): Option {
  return {
    text: `/prompts:${prompt.name}`,
    hint: prompt.argumentHint ?? undefined,
    detail: prompt.problem ?? prompt.description ?? undefined,
    tag: prompt.source,
    isFault: !!prompt.problem,
  };
}

export function commandOptions(session: Session): Option[] {
  return COMMANDS.map(({ name, hint, description, needs }) => {
    const obstacle = whyUnsupported(session, needs);
    return { text: name, hint, detail: obstacle ?? description, disabled: !!obstacle };
  });
}

function optionOf(item: Suggestion): Option {
  switch (item.type) {
    case 'prompt':
      return promptOption(item.prompt);
    case 'selection':
      return { text: item.text, detail: item.reference ?? 'Nothing is selected' };
    case 'file':
      return { text: item.text, label: item.file.path + (item.file.isFolder ? '/' : '') };
    case 'skill':
      return { text: item.text, detail: item.description, tag: 'skill' };
  }
}

export function optionsOf({ token, items }: Suggestions, session: Session): Option[] {
  const commands = token.trigger === 'command' ? commandOptions(session) : [];
  return [...items.map(optionOf), ...commands.filter(({ text }) => text.startsWith(token.text))];
}
