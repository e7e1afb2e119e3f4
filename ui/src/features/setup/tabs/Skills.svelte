<script lang="ts">
  import { call } from '../../../core/bridge';
  import Entry from '../parts/Entry.svelte';
  import FilePath from '../parts/FilePath.svelte';
  import FileText from '../parts/FileText.svelte';
  import Group from '../parts/Group.svelte';
  import { Listing } from '../parts/listing.svelte';
  import Page from '../parts/Page.svelte';
  import Source from '../parts/Source.svelte';
  import Switch from '../parts/Switch.svelte';
  import Tag from '../parts/Tag.svelte';
  import SkillForm from './SkillForm.svelte';

  let { session }: { session: number } = $props();

  const listing = new Listing(() => call('all_skills', { session }));
  let isCreating = $state(false);

  const enableSkill = (path: string, enabled: boolean) =>
    listing.change('Saving…', call('enable_skill', { session, path, enabled }));
  const enablePlugin = (id: string, enabled: boolean) =>
    listing.change('Saving…', call('enable_plugin', { session, id, enabled }));

  function closeForm() {
    isCreating = false;
    listing.refresh();
  }
</script>

{#if isCreating}
  <SkillForm {session} onclose={closeForm} />
{:else}
  <Page {listing} about="Instructions that the agent takes up when a task calls for them.">
    {#snippet buttons()}
      <button class="button" onclick={() => (isCreating = true)}>New skill…</button>
    {/snippet}
    {#snippet children({ skills, plugins, pluginProblems, locked })}
      <Group none="No skills yet.">
        {#each skills as { name, description, path, layer, link, enabled, problem } (path)}
          <Entry {name} summary={description} isOff={!enabled}>
            {#snippet end()}
              {#if link}<Tag text="Symlink" title={link} />{/if}
              {#if problem}<Tag text="Broken" tone="red" />{/if}
              <Source {layer} file={path} />
              <Switch
                {name}
                isOn={enabled}
                locked={problem ?? locked}
                onchange={(isOn) => enableSkill(path, isOn)}
              />
            {/snippet}
            {#if problem}<small class="failure">{problem}</small>{/if}
            {#snippet details()}
              <FileText load={() => call('skill_text', { session, path })} />
              <FilePath {session} {path} />
              {#if link}<small class="muted">Found through the symlink {link}</small>{/if}
            {/snippet}
          </Entry>
        {/each}
      </Group>
      {#if plugins.length}
        <Group title="Plugins">
          {#each plugins as { id, name, description, enabled, locked } (id)}
            <Entry {name} summary={description ?? id} isOff={!enabled}>
              {#snippet end()}
                <Switch
                  {name}
                  isOn={enabled}
                  {locked}
                  onchange={(isOn) => enablePlugin(id, isOn)}
                />
              {/snippet}
            </Entry>
          {/each}
        </Group>
      {/if}
      {#each pluginProblems as problem, index (index)}
        <p class="failure selectable">Codex could not list some plugins. {problem}</p>
      {/each}
    {/snippet}
  </Page>
{/if}
