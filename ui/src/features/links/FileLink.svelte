<!-- @component A link to a path that is known to be one, such as in a diff's header. -->
<script lang="ts">
  import Revealed from '../../kit/Revealed.svelte';
  import { markLink } from './link';
  import { positionOf } from './open';

  interface Props {
    session: number;
    path: string;
    line?: number;
    endLine?: number;
    /** Writes its lines after the path. */
    showsLines?: boolean;
  }

  let { session, path, line, endLine, showsLines }: Props = $props();

  const end = $derived(endLine === line ? undefined : endLine);
  const text = $derived(showsLines ? `${path}:${line}${end ? `-${end}` : ''}` : path);

  function link(element: HTMLElement) {
    const reference = { path, ...positionOf({ line, endLine: end }), origin: 'text' } as const;
    markLink({ element, session, reference }, 'found');
  }
</script>

<span {@attach link}><Revealed {text} /></span>
