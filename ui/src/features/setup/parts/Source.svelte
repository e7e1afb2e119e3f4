<!-- @component The layer of Codex's configuration that something comes from. -->
<script lang="ts">
  import type { ConfigLayer } from '../../../contract';
  import { LAYERS } from './words';

  let { layer, file }: { layer: ConfigLayer; file?: string | null } = $props();
</script>

<span title={file}>{LAYERS[layer]}</span>

<style>
  span {
    flex: none;
    padding: 0 6px;
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
    color: var(--muted);
    font-size: 11px;
    line-height: 18px;
  }
</style>
