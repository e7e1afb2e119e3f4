<!-- @component Opens the preview of an undo. It is off while its session runs a turn. -->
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
    children?: Snippet;
  }

  let { session, target, name, compact, children }: Props = $props();

  const running = $derived(Boolean(sessions.byId.get(session)?.turnStartedAt));
</script>

<button
  type="button"
  class={compact ? 'icon-button' : 'button'}
  aria-label={name}
  title={running ? 'Wait for the running turn to end' : compact ? name : undefined}
  disabled={running}
  onclick={() => previewUndo(session, target)}
>
  {@render children?.()}
  {#if !compact}{name}{/if}
</button>
