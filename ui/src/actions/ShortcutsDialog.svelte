<script lang="ts">
  import Dialog from '../kit/Dialog.svelte';
  import ShortcutList from './ShortcutList.svelte';
</script>

<Dialog title="Keyboard shortcuts" width={720}><ShortcutList /></Dialog>
