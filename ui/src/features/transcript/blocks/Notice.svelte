<script lang="ts">
  import { CircleStop, Eye, FoldVertical, Image, ShieldAlert, TriangleAlert } from 'lucide';
  import { attempt } from '../../../core/attempt';
  import type { BlockProps } from '../../../core/transcript/props';
  import Heading from '../../../kit/Heading.svelte';
  import { openSetup } from '../../setup/open';
  import { tabAbout, TITLES } from '../../setup/titles';
  import Divider from './Divider.svelte';

  let { entry, content }: BlockProps<'notice'> = $props();

  const notice = $derived(content.notice);
  const state = $derived(entry.block.state);
  const isRoutine = $derived(!['warning', 'untrusted', 'interrupted'].includes(notice.type));
  const [icon, text] = $derived.by(() => {
    switch (notice.type) {
      case 'thread':
      case 'continuedElsewhere':
      case 'newThread':
      case 'worktreeRemoved':
      case 'forked':
      case 'applied':
      case 'transferred':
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
    <div>
      <dt>Working directory</dt>
      <dd>{notice.facts.cwd}</dd>
    </div>
    <div>
      <dt>CLI version</dt>
      <dd>{notice.facts.cliVersion}</dd>
    </div>
    {#if notice.facts.gitOrigin}<div>
        <dt>Git origin</dt>
        <dd>{notice.facts.gitOrigin}</dd>
      </div>{/if}
  </dl>
{:else if icon}
  <div class={isRoutine ? 'step' : 'card tinted'} style:--tone="var(--yellow)">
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
    {:else if notice.type === 'warning'}
      {const tab = $derived(tabAbout(notice.text))}
      {#if tab}
        <div class="indented">
          <button class="button" onclick={() => openSetup(tab)}>{TITLES[tab]}…</button>
        </div>
      {/if}
    {/if}
  </div>
{:else}
  <Divider {notice} />
{/if}

<style>
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: 0 var(--s4);
    padding-block: 2px var(--s1);
    color: var(--muted);
    font-size: 11px;
  }
  dt,
  dd {
    display: inline;
  }
  dd {
    font-family: var(--mono);
  }
</style>
