<!-- @component Chooses the scope, and how its diffs are shown. -->
<script lang="ts">
  import { ArrowDown, ArrowUp, ChevronDown, ChevronsDownUp, ChevronsUpDown } from 'lucide';
  import { Columns2, Space, type IconNode } from 'lucide';
  import type { ChangeScope } from '../../contract';
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import { call } from '../../core/bridge';
  import type { Remembered } from '../../core/remembered.svelte';
  import { Resource } from '../../core/resource.svelte';
  import Icon from '../../kit/Icon.svelte';
  import IconButton from '../../kit/IconButton.svelte';
  import { openMenu } from '../../kit/menu.svelte';
  import ToggleButton from '../../kit/ToggleButton.svelte';
  import { counted } from '../../kit/words';
  import { nextChange, previousChange } from './actions';
  import { ignoreWhitespace, sideBySide, type Review } from './review.svelte';
  import { changesView } from './view.svelte';

  let { review, scope }: { review: Review; scope: ChangeScope } = $props();

  const TITLE_LENGTH = 40;
  const SCOPES = {
    latest: 'Latest turn',
    since: 'Since the last turn',
    session: 'Whole session',
    uncommitted: 'Uncommitted',
  };

  const turns = new Resource(
    () => call('changing_turns', { session: review.session }),
    () => review.list?.turn,
  );
  const files = $derived(review.list?.files ?? []);
  const anyOpen = $derived(review.sections.some((section) => section.shape));
  const title = $derived(scope.type === 'turn' ? titleOf(scope.block) : SCOPES[scope.type]);

  function titleOf(block: number) {
    const text = turns.value?.find((turn) => turn.block === block)?.title;
    if (!text) return 'An earlier turn';
    return `“${text.length > TITLE_LENGTH ? `${text.slice(0, TITLE_LENGTH)}…` : text}”`;
  }

  function choose({ currentTarget }: { currentTarget: Element }) {
    const types = Object.keys(SCOPES) as (keyof typeof SCOPES)[];
    openMenu(currentTarget, [
      ...types.map((type) => ({ title: SCOPES[type], run: () => changesView.choose({ type }) })),
      ...(turns.value ?? []).map(({ block, count }, index) => ({
        title: `${titleOf(block)} · ${counted(count, 'file')}`,
        run: () => changesView.choose({ type: 'turn', block }),
        startsGroup: index === 0,
      })),
    ]);
  }
</script>

{#snippet option(name: string, icon: IconNode, setting: Remembered<boolean>)}
  <ToggleButton
    {name}
    {icon}
    bind:pressed={() => setting.value, (on) => ((setting.value = on), review.arrange())}
  />
{/snippet}

<div class="bar">
  <button
    class="button quiet"
    aria-label="Changes to show: {title}"
    aria-haspopup="menu"
    onclick={choose}
  >
    <span class="truncate">{title}</span>
    <Icon icon={ChevronDown} size={12} />
  </button>
  <small class="muted truncate">{files.length ? counted(files.length, 'file') : ''}</small>
  <ActionButton action={previousChange} icon={ArrowUp} />
  <ActionButton action={nextChange} icon={ArrowDown} />
  <IconButton
    name={anyOpen ? 'Collapse all' : 'Expand all'}
    icon={anyOpen ? ChevronsDownUp : ChevronsUpDown}
    onclick={() => review.setOpen(files, !anyOpen)}
  />
  {@render option('Ignore white space', Space, ignoreWhitespace)}
  {@render option('Side by side', Columns2, sideBySide)}
</div>

<style>
  .bar {
    gap: 2px;
    background: none;
  }
  .button.quiet {
    flex: 0 1 auto;
    min-width: 0;
    color: var(--text);
  }
  small {
    flex: 1;
  }
</style>
