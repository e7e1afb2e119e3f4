<script lang="ts">
  import { attempt } from '../../../core/attempt';
  import type { Markup } from '../../../core/transcript/markup';
  import { confirmCopy } from '../../../kit/copy';

  let { markup }: { markup: Markup } = $props();

  function copyCode({ target }: Event) {
    const button = target instanceof Element ? target.closest('pre > .copy') : null;
    const code = button?.previousElementSibling?.textContent;
    if (!button || !code) return;
    confirmCopy(button, attempt('copy_text', { text: code.replace(/\n$/, '') }));
  }
</script>

<div role="presentation" onclick={copyCode} {@attach (host) => markup.show(host, 'markdown')}></div>
