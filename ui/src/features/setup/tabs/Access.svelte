<script lang="ts">
  import type { AccessOption } from '../../../contract';
  import { call } from '../../../core/bridge';
  import { accessOptions, labelOf } from '../../../core/sessions/access';
  import Confirm from '../parts/Confirm.svelte';
  import Entry from '../parts/Entry.svelte';
  import Facts from '../parts/Facts.svelte';
  import Group from '../parts/Group.svelte';
  import { Listing } from '../parts/listing.svelte';
  import Page from '../parts/Page.svelte';
  import Source from '../parts/Source.svelte';
  import Tag from '../parts/Tag.svelte';
  import AddFolder from './AddFolder.svelte';
  import { FOLDER_TRUST } from './states';

  let { session }: { session: number } = $props();

  const listing = new Listing(() => call('access_report', { session }));
  let doubted = $state<string>();

  function risk({ id, lifts }: AccessOption): string | undefined {
    const opens = lifts.length ? ` It opens ${lifts.join(', ')}.` : '';
    if (id === ':danger-full-access') return `Codex will run with no sandbox, everywhere.${opens}`;
    return opens ? `This denies less than the present default.${opens}` : undefined;
  }

  const makeDefault = (id: string) =>
    listing.change(
      'Saving…',
      call('set_default_access', { session, id }),
      'From the next turn. An access that you chose in the composer still comes first.',
    );
  const setTrust = (trusted: boolean) =>
    listing.change(
      'Saving…',
      call('set_trust', { session, trusted }),
      "From each session's next turn.",
    );
  const changeFolders = (step: Promise<unknown>) =>
    listing.change('Saving…', step, 'A change of folders holds from your next message.');
</script>

{#snippet paths(title: string, all: string[], none: string)}
  <dt>{title}</dt>
  <dd>
    {#each all as path (path)}
      <p class={{ mono: path !== '/' }}>{path === '/' ? 'The whole disk' : path}</p>
    {:else}{none}{/each}
  </dd>
{/snippet}

<Page {listing} about="What this session's commands can do without asking.">
  {#snippet children(report)}
    {const { defaults, defaultSource, defaultLocked, trust } = $derived(report)}
    {const details = $derived(accessOptions(defaults))}
    <Facts>
      <dt>Profile</dt>
      <dd>{labelOf(report.profile)}</dd>
      {@render paths('Reads', report.reads, "The system's own folders")}
      {@render paths('Writes', report.writes, 'Nothing')}
      {#if report.denied.length}{@render paths('Denied', report.denied, '')}{/if}
      <dt>Network</dt>
      <dd>
        {report.network ? 'On' : 'Off'}
        {#each report.network ? report.hosts : [] as [host, isAllowed] (host)}
          <p><code>{host}</code> <span class="muted">{isAllowed ? 'allowed' : 'denied'}</span></p>
        {/each}
      </dd>
    </Facts>
    <Group title="Folders">
      <Entry name={report.folder} summary={FOLDER_TRUST[trust].meaning}>
        {#snippet end()}
          <Tag text={FOLDER_TRUST[trust].text} tone={FOLDER_TRUST[trust].tone} />
          <button class="button" onclick={() => setTrust(trust !== 'trusted')}>
            {trust === 'trusted' ? 'Stop trusting' : 'Trust'}
          </button>
        {/snippet}
      </Entry>
      {#each report.addedFolders as path (path)}
        <Entry name={path} summary="Added to this session, with links and undo.">
          {#snippet end()}
            <button
              class="button"
              onclick={() => changeFolders(call('remove_folder', { session, path }))}
            >
              Remove
            </button>
          {/snippet}
        </Entry>
      {/each}
    </Group>
    <AddFolder {session} onadd={changeFolders} />
    <Group title="Default">
      {#snippet heading()}<small class="muted">Also for Codex in a terminal.</small>{/snippet}
      {#each defaults.options as option, index (option.id)}
        {const { id, allowed } = $derived(option)}
        {const question = $derived(risk(option))}
        <Entry name={labelOf(id)} summary={details[index]?.detail} isOff={!allowed}>
          {#snippet end()}
            {#if id === defaults.usual}
              <Tag text="Default" tone="green" /><Source {...defaultSource} />
            {:else}
              <button
                class="button quiet"
                title={defaultLocked}
                disabled={!allowed || !!defaultLocked}
                onclick={() => (question ? (doubted = id) : makeDefault(id))}
              >
                Make default
              </button>
            {/if}
          {/snippet}
          {#if question && doubted === id}
            <Confirm
              {question}
              yes="Make default anyway"
              onyes={() => makeDefault(id)}
              onclose={() => (doubted = undefined)}
            />
          {/if}
        </Entry>
      {/each}
    </Group>
    {#if defaultLocked}<small class="muted">{defaultLocked}</small>{/if}
  {/snippet}
</Page>
