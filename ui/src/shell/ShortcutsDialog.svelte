<script lang="ts">
  import ActionButton from '../core/actions/ActionButton.svelte';
  import ShortcutList from '../core/actions/ShortcutList.svelte';
  import { changeShortcuts } from '../features/settings/shortcuts';
  import Dialog from '../kit/Dialog.svelte';
</script>

<Dialog title="Keyboard shortcuts" width={720}>
  <ShortcutList />
  {#snippet footer()}<ActionButton action={changeShortcuts} />{/snippet}
</Dialog>
