<!-- @component Opens the preview of an undo. It is off while its session runs a turn or its check. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { UndoTarget } from '../../contract';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import { previewUndo } from './preview';

  interface Props {
    session: number;
    target: UndoTarget;
    name: string;
    /** Shows its children alone. */
    compact?: boolean;
    quiet?: boolean;
    verb?: string;
    tabindex?: number;
    children?: Snippet;
  }

  let { session, target, name, compact, quiet, verb, tabindex, children }: Props = $props();

  const owner = $derived(sessions.byId.get(session));
  const running = $derived(
    owner?.turnStartedAt ? 'turn' : owner?.verdict?.state === 'running' && 'check',
  );
</script>

<button
  type="button"
  class={[compact ? 'icon-button' : 'button', { quiet }]}
  {tabindex}
  aria-label={name}
  title={running ? `Wait for the running ${running} to end` : compact ? name : undefined}
  disabled={!!running}
  onclick={() => previewUndo(session, target, verb)}
>
  {@render children?.()}
  {#if !compact}{name}{/if}
</button>
