<!-- @component Every key, by subject, from the lists that run them. -->
<script lang="ts">
  import { describe } from '../../kit/shortcut';
  import { bindingsBySubject } from './subjects';
</script>

<div class="groups">
  {#each bindingsBySubject() as [subject, keys] (subject)}
    <section>
      <h3>{subject}</h3>
      <dl>
        {#each keys as { id, title, shortcut } (id)}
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
