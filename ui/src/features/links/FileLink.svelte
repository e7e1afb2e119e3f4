<!-- @component A link to a path that is known to be one, such as in a diff's header. -->
<script lang="ts">
  import Revealed from '../../kit/Revealed.svelte';
  import { markLink } from './link';
  import { positionOf } from './open';

  let { session, path, line }: { session: number; path: string; line?: number } = $props();

  function link(element: HTMLElement) {
    const reference = { path, ...positionOf({ line }), origin: 'text' } as const;
    markLink({ element, session, reference }, 'found');
  }
</script>

<span {@attach link}><Revealed text={path} /></span>
