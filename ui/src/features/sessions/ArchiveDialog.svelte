<script lang="ts">
  import type { Session } from '../../contract';
  import { titleOf } from '../../core/sessions/sessions.svelte';
  import ThreadDialog from './ThreadDialog.svelte';

  let { session }: { session: Session } = $props();
</script>

<ThreadDialog
  {session}
  step="archive"
  option="Archive its thread in Codex too, so that Codex's other clients no longer list it. A new message brings it back."
>
  <p><strong>{titleOf(session)}</strong> moves under Closed, where you can still read it.</p>
</ThreadDialog>
