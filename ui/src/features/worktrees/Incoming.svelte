<!-- @component The files of a preview, each with its diff under its name. -->
<script lang="ts">
  import type { IncomingFile } from '../../contract';
  import LineCounts from '../diff/LineCounts.svelte';
  import { settings } from '../settings/settings.svelte';
  import FileFrame from './FileFrame.svelte';
  import IncomingDiff from './IncomingDiff.svelte';

  let { session, files }: { session: number; files: IncomingFile[] } = $props();

  const OPEN_FILES = 5;
  const OPEN_LINES = 200;

  /** About as many as the diffs will take. Each run of changed lines comes with its context. */
  const rows = $derived(
    files.reduce(
      (sum, { added, removed, isNew }) => sum + 4 + (added + removed) * (isNew ? 1 : 4),
      0,
    ),
  );
</script>

<FileFrame
  {files}
  height="min(40vh, 440px, {rows * settings.codeRow}px)"
  startsOpen={(file, index) => index < OPEN_FILES && file.added + file.removed <= OPEN_LINES}
>
  {#snippet facts(file)}
    <small class="muted">{file.isNew ? 'Created' : file.isDeleted ? 'Deleted' : ''}</small>
    <LineCounts added={file.added} removed={file.removed} />
  {/snippet}
  {#snippet details(file)}<IncomingDiff {session} file={files.indexOf(file)} />{/snippet}
</FileFrame>
