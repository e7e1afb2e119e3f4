<script lang="ts">
  import type { HookStatus, ListedHook } from '../../../contract';
  import { call } from '../../../core/bridge';
  import Entry from '../parts/Entry.svelte';
  import Excerpt from '../parts/Excerpt.svelte';
  import FilePath from '../parts/FilePath.svelte';
  import Group from '../parts/Group.svelte';
  import { Listing } from '../parts/listing.svelte';
  import Page from '../parts/Page.svelte';
  import Source from '../parts/Source.svelte';
  import Tag from '../parts/Tag.svelte';
  import { HOOK_TRUST } from './states';

  let { session }: { session: number } = $props();

  const RUNS: Record<HookStatus, string> = {
    running: 'It is running',
    completed: 'Its last run passed',
    failed: 'Its last run failed',
    blocked: 'Its last run blocked',
    stopped: 'Its last run ended the turn',
  };

  const listing = new Listing(() => call('hooks', { session }));

  const trust = ({ key, hash }: ListedHook) =>
    listing.change('Saving…', call('trust_hook', { session, key, hash }));
</script>

<Page
  {listing}
  about="Commands that Codex runs outside its sandbox as the agent works, once you trust them."
>
  {#snippet children({ hooks, problems })}
    {#each problems as problem, index (index)}<p class="failure selectable">{problem}</p>{/each}
    <Group none="No hooks. Codex reads them from a hooks.json beside its config.toml.">
      {#each hooks as hook (hook.key)}
        {const { event, matcher, command, source, enabled, lastRun } = $derived(hook)}
        {const isTrusted = $derived(hook.trust === 'trusted' || hook.trust === 'managed')}
        <Entry name={matcher ? `${event} · ${matcher}` : event} isOff={!enabled}>
          {#snippet end()}
            <Tag {...enabled ? HOOK_TRUST[hook.trust] : { text: 'Off' }} />
            <Source {...source} />
            {#if !isTrusted}<button class="button" onclick={() => trust(hook)}>Trust</button>{/if}
          {/snippet}
          <Excerpt text={command} isWhole />
          {#if source.file}<FilePath {session} path={source.file} />{/if}
          {#if lastRun}
            <small class={['verbatim', lastRun.status === 'failed' ? 'failure' : 'muted']}>
              {RUNS[lastRun.status]}{lastRun.output ? `: ${lastRun.output}` : '.'}
            </small>
          {:else if isTrusted}
            <small class="muted">It has not run since Codex was started.</small>
          {/if}
        </Entry>
      {/each}
    </Group>
  {/snippet}
</Page>
