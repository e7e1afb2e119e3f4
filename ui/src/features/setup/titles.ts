export const TITLES = {
  mcp: 'MCP servers',
  skills: 'Skills',
  instructions: 'Instructions',
  rules: 'Rules',
  hooks: 'Hooks',
  access: 'Access',
  account: 'Account',
};

export type SetupTab = keyof typeof TITLES;

export const TABS = Object.keys(TITLES) as SetupTab[];

/** The tab in which the cause of a warning can be seen and mended. */
export function tabAbout(warning: string): SetupTab | undefined {
  if (/\bMCP (client|server)\b/.test(warning)) return 'mcp';
  if (warning.includes('project_doc_max_bytes')) return 'instructions';
  if (warning.includes('in the added folder')) return 'access';
  return warning.startsWith('These hooks') ? 'hooks' : undefined;
}
