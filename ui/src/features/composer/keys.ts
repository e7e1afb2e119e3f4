export const STEER = 'Mod+Enter';
export const SEND_ANYWAY = 'Alt+Enter';

/** The keys that belong to the composer, and so are not actions. */
export const COMPOSER_KEYS = [
  { title: 'Send, or queue during a turn', shortcut: 'Enter' },
  { title: 'Steer the running turn', shortcut: STEER },
  { title: 'Send anyway', shortcut: SEND_ANYWAY },
  { title: 'New line', shortcut: 'Shift+Enter' },
  { title: 'Begin a shell command', shortcut: '!' },
  { title: 'Recall a sent message', shortcut: '↑' },
];
