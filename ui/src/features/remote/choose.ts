import { openAbove } from '../../kit/dialogs';

/** Stands in for the desktop's dialog, which cannot see a host. Gives nothing if the user cancels. */
export async function chooseRemoteFolder(host: number, title: string): Promise<string | undefined> {
  const { default: FolderDialog } = await import('./FolderDialog.svelte');
  return new Promise((resolve) => {
    const onchosen = (folder?: string) => {
      close();
      resolve(folder);
    };
    const close = openAbove(FolderDialog, { host, title, onchosen });
  });
}
