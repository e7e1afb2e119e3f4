<script lang="ts" module>
  import { launched } from '../../core/updates';
  import { release, scrollable } from '../../kit/scrollable';
  import { onChunkSettled } from './markup';
  import { onParking } from './parking';

  const BOXES = 'pre > code, .table';

  onChunkSettled((chunk) => chunk.querySelectorAll(BOXES).forEach(scrollable));
  onParking((group, parked) =>
    group.querySelectorAll(BOXES).forEach(parked ? release : scrollable),
  );

  launched
    .then(() => import('../../copying/selection'))
    .then(({ copySelection }) => document.addEventListener('copy', copySelection));
</script>

<script lang="ts">
  import { attempt } from '../../core/attempt';
  import { confirmCopy } from '../../kit/copy';
  import type { Markup } from './markup';

  let { markup }: { markup: Markup } = $props();

  function copyCode({ target }: Event) {
    const button = target instanceof Element ? target.closest('pre > .copy') : null;
    const code = button?.previousElementSibling?.textContent;
    if (!button || !code) return;
    confirmCopy(button, attempt('copy_text', { text: code.replace(/\n$/, '') }));
  }
</script>

<div role="presentation" onclick={copyCode} {@attach (host) => markup.show(host, 'markdown')}></div>
