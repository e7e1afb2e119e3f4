<!-- @component A checkbox that shows what the selection says, and never a state of its own. -->
<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import type { Coverage } from './selection.svelte';

  type Props = HTMLInputAttributes & { coverage: Coverage; onchoose: (event: MouseEvent) => void };
  let { coverage, onchoose, ...rest }: Props = $props();

  function show(box: HTMLInputElement) {
    [box.checked, box.indeterminate] = [coverage === 'all', coverage === 'some'];
  }
</script>

<input
  type="checkbox"
  {...rest}
  {@attach show}
  onclick={(event) => (onchoose(event), show(event.currentTarget))}
/>

<style>
  input:disabled {
    opacity: 0.5;
  }
</style>
