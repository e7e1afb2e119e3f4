<!-- @component Every key, by subject, from the lists that run them. -->
<script lang="ts">
  import { describe } from '../../kit/shortcut';
  import { allActions, type Action } from './registry';

  let { composerKeys }: { composerKeys: Pick<Action, 'title' | 'shortcut'>[] } = $props();

  /** The actions whose ids begin with one of these words, in that order. */
  const under = (...words: string[]) =>
    words.flatMap((word) => allActions().filter(({ id }) => id.startsWith(`${word}.`)));

  const named = $derived({
    Writing: [...composerKeys, ...under('composer')],
    Reading: under('transcript', 'search', 'files', 'changes'),
    Sessions: under('workspace', 'worktree', 'session', 'attention'),
  });
  const listed = $derived(new Set(Object.values(named).flat()));
  const groups = $derived({
    ...named,
    Window: allActions().filter((action) => !listed.has(action)),
  });
</script>

<div class="groups">
  {#each Object.entries(groups) as [subject, keys] (subject)}
    <section>
      <h3>{subject}</h3>
      <dl>
        {#each keys as { title, shortcut } (title)}
          {#if shortcut}
            <dt>{title}</dt>
            <dd><kbd>{describe(shortcut)}</kbd></dd>
          {/if}
        {/each}
      </dl>
    </section>
  {/each}
</div>

<style>
  .groups {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(280px, 1fr));
    gap: var(--s4) calc(2 * var(--s4));
  }
  h3 {
    margin-bottom: var(--s1);
    color: var(--muted);
    font-size: var(--text-small);
  }
  dl {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: var(--s1) var(--s3);
  }
  dd {
    text-align: end;
  }
</style>
