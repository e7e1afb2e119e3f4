<!-- @component The difference between two attempts' files, with `one` on the left. -->
<script lang="ts">
  import type { ChangedFile, Session } from '../../contract';
  import { labelOf } from '../../core/sessions/attempts';
  import VerdictMark from '../checks/VerdictMark.svelte';
  import Diffs from './Diffs.svelte';
  import { versionOf, watchProgress } from './progress.svelte';
  import Size from './Size.svelte';

  let { one, other }: { one: Session; other: Session } = $props();

  const [left, right] = [watchProgress(() => one), watchProgress(() => other)];
  const version = $derived(versionOf(one, left.value) + versionOf(other, right.value));
  let files = $state.raw<ChangedFile[]>([]);
</script>

<section aria-label="Attempt {one.attempt?.number} against attempt {other.attempt?.number}">
  <header>
    <div>
      <h3 class="truncate">{labelOf(one)}</h3>
      <VerdictMark session={one} />
    </div>
    <div>
      <h3 class="truncate">{labelOf(other)}</h3>
      <VerdictMark session={other} />
      <Size {files} />
    </div>
  </header>
  <Diffs
    session={other.id}
    scope={{ type: 'against', other: one.id }}
    {version}
    empty="The two have made the same changes."
    onlist={(listed) => (files = listed)}
  />
</section>

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  header,
  div {
    display: flex;
    align-items: center;
  }
  div {
    gap: var(--s2);
    width: 50%;
    padding: var(--s2) var(--s3) 2px;
  }
  h3 {
    font-size: var(--text-ui);
  }
</style>
