<script lang="ts">
  import { Copy } from 'lucide';
  import { confirmCopy } from './copy';
  import Icon from './Icon.svelte';

  /** `copy` says whether it worked. */
  let { label = 'Copy', copy }: { label?: string; copy: () => Promise<boolean> } = $props();
</script>

<button
  class="icon-button copy"
  aria-label={label}
  title={label}
  onclick={(event) => confirmCopy(event.currentTarget, copy())}
>
  <Icon icon={Copy} size={13} />
</button>
