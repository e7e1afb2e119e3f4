<script lang="ts">
  import { CircleStop, Eye, FoldVertical, Image, ShieldAlert, TriangleAlert } from 'lucide';
  import { attempt } from '../../../core/attempt';
  import type { BlockProps } from '../../../core/transcript/props';
  import Heading from '../../../kit/Heading.svelte';
  import Divider from './Divider.svelte';

  let { entry, content }: BlockProps<'notice'> = $props();

  const notice = $derived(content.notice);
  const state = $derived(entry.block.state);
  const [icon, text] = $derived.by(() => {
    switch (notice.type) {
      case 'thread':
      case 'continuedElsewhere':
      case 'newThread':
      case 'forked':
      case 'applied':
        return [];
      case 'warning':
        return [TriangleAlert, notice.text] as const;
      case 'untrusted':
        return [
          ShieldAlert,
          state === 'done'
            ? 'This folder is now trusted.'
            : "Codex ignores this project's .codex settings until you trust its folder.",
        ] as const;
      case 'compaction':
        return [FoldVertical, `Context ${state === 'done' ? 'compacted' : 'compaction'}`] as const;
      case 'reviewStarted':
        return [Eye, `Review started: ${notice.subject}`] as const;
      case 'reviewEnded':
        return [Eye, 'Review finished'] as const;
      case 'imageViewed':
        return [Image, `Viewed ${notice.path}`] as const;
      case 'interrupted':
        return [CircleStop, 'Turn interrupted'] as const;
    }
  });
</script>

{#if notice.type === 'thread'}
  <dl>
    <dt>Working directory</dt>
    <dd class="mono">{notice.facts.cwd}</dd>
    <dt>CLI version</dt>
    <dd class="mono">{notice.facts.cliVersion}</dd>
    {#if notice.facts.gitOrigin}
      <dt>Git origin</dt>
      <dd class="mono">{notice.facts.gitOrigin}</dd>
    {/if}
  </dl>
{:else if icon}
  <div class="card tinted" style:--tone="var(--yellow)">
    <Heading {icon} state={notice.type === 'compaction' ? state : undefined}>
      <span class="verbatim">{text}</span>
    </Heading>
    {#if notice.type === 'untrusted' && state === 'waiting'}
      <div class="indented buttons">
        <button class="button" onclick={() => attempt('trust_folder', { at: entry.at })}>
          Trust this folder
        </button>
        <small class="muted">Saved in Codex's <code>config.toml</code>.</small>
      </div>
    {/if}
  </div>
{:else}
  <Divider {notice} />
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 2px var(--s4);
    align-items: baseline;
    padding: var(--s2) var(--s3);
    border: 1px solid var(--border);
    border-radius: 6px;
    color: var(--muted);
    font-size: var(--text-small);
  }
</style>
