<!-- @component A letter for what happened to a file. -->
<script lang="ts">
  import type { ChangedFileKind } from '../../contract';
  import { KINDS } from './words';

  let { kind }: { kind: ChangedFileKind } = $props();
</script>

<span
  class={kind}
  role="img"
  aria-label={KINDS[kind].word}
  title={KINDS[kind].word}
  data-letter={KINDS[kind].letter}
></span>

<style>
  span {
    flex: none;
    width: 14px;
    color: var(--orange);
    font: 600 11px var(--mono);
    text-align: center;
  }
  span::before {
    content: attr(data-letter);
  }
  .created {
    color: var(--green);
  }
  .deleted {
    color: var(--red);
  }
  .renamed {
    color: var(--blue);
  }
</style>
