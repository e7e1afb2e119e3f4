<!-- @component The commands, the prompts and the keys, each from the list that runs them. -->
<script lang="ts">
  import ShortcutList from '../../core/actions/ShortcutList.svelte';
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import type { Option } from '../../kit/options';
  import { commandOptions, promptOption } from './suggestions';

  let { session }: { session: number } = $props();

  const MENTIONS = [
    { text: '@path', detail: 'A file in this session’s folder' },
    { text: '@selection', detail: 'The lines selected in a preview, a diff or your editor' },
    { text: '$skill', detail: 'One of Codex’s skills' },
  ];
  const prompts = new Resource(() => call('prompts', { session }));
  const known = $derived(sessions.byId.get(session));
</script>

{#snippet list(heading: string, options: Option[])}
  <h3>{heading}</h3>
  <dl class="selectable">
    {#each options as { text, hint, detail, tag, isFault } (text)}
      <dt>{text} <span class="muted">{hint}</span></dt>
      <dd class={{ failure: isFault }}>
        {detail}
        {#if tag}<small class="muted">{tag}</small>{/if}
      </dd>
    {/each}
  </dl>
{/snippet}

<Dialog title="Help" width={720}>
  {@render list('Commands', known ? commandOptions(known) : [])}
  {@render list('Prompts', prompts.value?.map(promptOption) ?? [])}
  {#if prompts.failure}<p class="failure">{prompts.failure}</p>{/if}
  {@render list('Mentions', MENTIONS)}
  <ShortcutList />
</Dialog>

<style>
  h3 {
    margin-bottom: var(--s2);
    color: var(--muted);
    font-size: var(--text-small);
  }
  dl {
    display: grid;
    grid-template-columns: 2fr 3fr;
    gap: 6px var(--s4);
    margin-bottom: var(--s5);
  }
  small {
    white-space: nowrap;
  }
</style>
