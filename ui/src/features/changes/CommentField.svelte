<!-- @component The field of a comment. Enter saves it, and Shift+Enter starts a new line. -->
<script lang="ts">
  import type { HTMLTextareaAttributes } from 'svelte/elements';
  import { isComposing } from '../../kit/shortcut';

  type Props = HTMLTextareaAttributes & { text: string; onsave: () => void; oncancel: () => void };

  let { text = $bindable(), onsave, oncancel, ...rest }: Props = $props();

  function onkeydown(event: KeyboardEvent) {
    const run = { Enter: onsave, Escape: oncancel }[event.key];
    if (!run || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    run();
  }
</script>

<textarea class="input" aria-label="Comment" {...rest} bind:value={text} {onkeydown}></textarea>

<style>
  textarea {
    height: auto;
    padding-block: 3px;
    resize: none;
  }
</style>
