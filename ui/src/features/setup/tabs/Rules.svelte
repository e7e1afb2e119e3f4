<script lang="ts">
  import type { Rule } from '../../../contract';
  import { call } from '../../../core/bridge';
  import Confirm from '../parts/Confirm.svelte';
  import Entry from '../parts/Entry.svelte';
  import Excerpt from '../parts/Excerpt.svelte';
  import FilePath from '../parts/FilePath.svelte';
  import Group from '../parts/Group.svelte';
  import { Listing } from '../parts/listing.svelte';
  import Page from '../parts/Page.svelte';
  import Source from '../parts/Source.svelte';
  import Tag from '../parts/Tag.svelte';
  import { DECISIONS } from './states';
  import RuleTrial from './RuleTrial.svelte';

  let { session }: { session: number } = $props();

  const REVOKED =
    "Revoked, from each session's next turn. A turn or a goal that is running keeps the rule.";

  const listing = new Listing(() => call('rules', { session }));
  /** A rule that protects the user goes only after a question. */
  let doubted = $state.raw<Rule>();

  const revoke = (path: string, rule: Rule) =>
    listing.change('Revoking…', call('revoke_rule', { session, path, rule }), REVOKED);
  const revokeTool = (key: string[]) =>
    listing.change('Revoking…', call('revoke_tool_approval', { session, key }), REVOKED);
</script>

{#snippet revokeButton(locked: string | null, onclick: () => unknown)}
  <button class="button" title={locked} disabled={!!locked} {onclick}>Revoke</button>
{/snippet}

<Page {listing} about="What runs without asking, what always asks, and what never runs.">
  {#snippet children({ files, tools, problem })}
    {const shown = $derived(files.filter((file) => file.rules.length || file.ignored))}
    <RuleTrial {session} version={listing.version} />
    {#if problem}
      <p class="failure" role="alert">Codex cannot load your rules until this is mended.</p>
      <Excerpt text={problem} />
    {/if}
    {#each shown as { path, layer, rules, ignored, locked } (path)}
      <Group>
        {#snippet heading()}<Source {layer} /><FilePath {session} {path} />{/snippet}
        {#if ignored}<Entry name="Not in force" summary={ignored} />{/if}
        {#each rules as rule (rule.line)}
          {const isComputed = $derived(rule.kind === 'computed')}
          <Entry
            name={rule.subject}
            isCode
            isOff={!!ignored}
            summary={isComputed
              ? `This is code. Change it at line ${rule.line}.`
              : rule.justification}
          >
            {#snippet end()}
              {#if rule.decision}
                <Tag {...DECISIONS[rule.decision]} />
                {@render revokeButton(locked, () =>
                  rule.decision === 'allow' ? revoke(path, rule) : (doubted = rule),
                )}
              {/if}
            {/snippet}
            {#if doubted === rule}
              <Confirm
                question="Without this rule, the agent may be able to do this unasked."
                yes="Revoke anyway"
                onyes={() => revoke(path, rule)}
                onclose={() => (doubted = undefined)}
              />
            {/if}
          </Entry>
        {/each}
      </Group>
    {/each}
    {#if tools.length || !shown.length}
      <Group
        title={tools.length ? 'MCP tools' : undefined}
        none="No rules yet. Each “Always allow” that you choose is listed here."
      >
        {#each tools as approval (approval)}
          <Entry name="{approval.server}.{approval.tool ?? '*'}" isCode>
            {#snippet end()}
              <Source {...approval.source} />
              <Tag {...DECISIONS.allow} />
              {@render revokeButton(approval.locked, () => revokeTool(approval.key))}
            {/snippet}
          </Entry>
        {/each}
      </Group>
    {/if}
  {/snippet}
</Page>
