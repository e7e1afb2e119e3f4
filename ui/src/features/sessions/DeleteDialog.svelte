<script lang="ts">
  import type { Session } from '../../contract';
  import { titleOf } from '../../core/sessions/sessions.svelte';
  import ThreadDialog from './ThreadDialog.svelte';

  let { session }: { session: Session } = $props();
</script>

<ThreadDialog
  {session}
  step="delete"
  option="Delete its thread from Codex too. Otherwise Codex keeps it, and Lectern no longer lists it."
>
  <p>
    This removes the transcript of <strong>{titleOf(session)}</strong>, with its outputs, its
    attachments and its search entries. It cannot be undone.
  </p>
  <p class="muted">Your files stay as they are.</p>
</ThreadDialog>
