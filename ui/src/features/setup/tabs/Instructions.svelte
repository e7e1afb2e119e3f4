<script lang="ts">
  import type { InstructionFile } from '../../../contract';
  import { call } from '../../../core/bridge';
  import { draftInstructions } from '../../../core/sessions/instructions';
  import { closeDialog } from '../../../kit/dialogs';
  import { sizeOf } from '../../../kit/words';
  import Entry from '../parts/Entry.svelte';
  import Excerpt from '../parts/Excerpt.svelte';
  import FilePath from '../parts/FilePath.svelte';
  import FileText from '../parts/FileText.svelte';
  import Group from '../parts/Group.svelte';
  import { Listing } from '../parts/listing.svelte';
  import Page from '../parts/Page.svelte';
  import { getRoot, within } from '../parts/root';
  import Source from '../parts/Source.svelte';
  import Tag from '../parts/Tag.svelte';
  import { LAYERS, type State } from '../parts/words';
  import Prompts from './Prompts.svelte';

  let { session }: { session: number } = $props();

  const root = getRoot();
  const listing = new Listing(() => call('instructions', { session }));

  function amount({ bytes, kept }: InstructionFile): State {
    if (kept === bytes) return { text: sizeOf(bytes) };
    if (kept === 0) return { text: `All ${sizeOf(bytes)} left out`, tone: 'red' };
    return { text: `Cut to ${sizeOf(kept)} of ${sizeOf(bytes)}`, tone: 'yellow' };
  }

  const draft = () => listing.work.run('Sending…', draftInstructions(session), closeDialog);
  const reload = () =>
    listing.change(
      'Reloading…',
      call('reload_instructions', { session }),
      'The agent gets them with your next message.',
    );
</script>

<Page {listing} about="What the agent is told before your first message, in this order.">
  {#snippet buttons({ files })}
    {const hasOwn = $derived(files.some(({ path }) => within(root(), path)))}
    <button class="button" title="Asks the agent, as /init does" onclick={draft}>
      {hasOwn ? 'Improve' : 'Draft'} AGENTS.md
    </button>
  {/snippet}
  {#snippet children({ files, developer, limit, limitSource, isOutdated })}
    {#if isOutdated}
      <p class="outdated">
        <span>These have changed since this session read them.</span>
        <button class="button" onclick={reload}>Reload</button>
      </p>
    {/if}
    <Group none="No AGENTS.md applies here. The agent can draft one.">
      {#if developer}
        {const [text, source] = $derived(developer)}
        <Entry name="developer_instructions">
          {#snippet end()}<Source {...source} />{/snippet}
          {#snippet details()}<Excerpt {text} />{/snippet}
        </Entry>
      {/if}
      {#each files as file (file.path)}
        {const { path, layer, kept } = $derived(file)}
        <Entry name={within(root(), path) ?? path} isOff={kept === 0}>
          {#snippet end()}<Tag {...amount(file)} /><Source {layer} />{/snippet}
          {#snippet details()}
            <FileText load={() => call('instruction_text', { session, path })} {kept} />
            <FilePath {session} {path} />
          {/snippet}
        </Entry>
      {/each}
    </Group>
    {#if files.some(({ layer }) => layer === 'project')}
      <small class="muted">
        The project's files share {sizeOf(limit)}, and Codex cuts the rest. That limit is
        <code>project_doc_max_bytes</code>
        ({LAYERS[limitSource.layer].toLowerCase()}).
      </small>
    {/if}
    <Prompts {session} />
  {/snippet}
</Page>

<style>
  .outdated {
    display: flex;
    gap: var(--s2);
    align-items: center;
    justify-content: space-between;
    padding: 6px 6px 6px var(--s3);
    border-radius: var(--radius);
    background: color-mix(in srgb, var(--yellow) 12%, transparent);
  }
</style>
