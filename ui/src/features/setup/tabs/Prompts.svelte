<script lang="ts">
  import { call } from '../../../core/bridge';
  import { Resource } from '../../../core/resource.svelte';
  import Entry from '../parts/Entry.svelte';
  import FileText from '../parts/FileText.svelte';
  import Group from '../parts/Group.svelte';
  import Source from '../parts/Source.svelte';
  import Tag from '../parts/Tag.svelte';

  let { session }: { session: number } = $props();

  const prompts = new Resource(() => call('prompts', { session }));
</script>

<Group title="Prompts" none={prompts.failure}>
  {#snippet heading()}<small class="muted">Sent only when you type one.</small>{/snippet}
  {#each prompts.value ?? [] as { name, source, description, problem } (name)}
    <Entry name="/prompts:{name}" summary={description}>
      {#snippet end()}
        {#if problem}<Tag text="Broken" tone="red" title={problem} />{/if}
        <Source layer={source === 'built-in' ? 'builtIn' : source} />
      {/snippet}
      {#snippet details()}<FileText load={() => call('prompt_text', { session, name })} />{/snippet}
    </Entry>
  {/each}
</Group>
