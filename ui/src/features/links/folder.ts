const LEADING_CD = /^\(?\s*(?:cd|pushd) +(?:'([^']+)'|"([^"]+)"|((?:\\.|[^\s;&|])+)) *(?:&&|;|\n)/;

/** The folder that a command's output speaks from: its own, or the one that it first goes to. */
export function folderOf({ line, cwd }: { line: string; cwd: string }): string {
  const [, single, double, bare] = LEADING_CD.exec(line) ?? [];
  const folder = single ?? double ?? bare?.replace(/\\(.)/g, '$1');
  if (!folder || /^~|\$/.test(single ? '' : folder)) return cwd;
  return folder.startsWith('/') || !cwd ? folder : `${cwd}/${folder}`;
}
