<script lang="ts">
  import ShortcutList from '../core/actions/ShortcutList.svelte';
  import { COMPOSER_KEYS } from '../features/composer/keys';
  import Dialog from '../kit/Dialog.svelte';
</script>

<Dialog title="Keyboard shortcuts" width={720}>
  <ShortcutList composerKeys={COMPOSER_KEYS} />
</Dialog>
