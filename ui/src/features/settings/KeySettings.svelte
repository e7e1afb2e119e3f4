<!-- @component What Enter does, and the way to every other shortcut. -->
<script lang="ts">
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import { shortcutOf } from '../../core/actions/bindings.svelte';
  import { describe } from '../../kit/shortcut';
  import Choices from './Choices.svelte';
  import Setting from './Setting.svelte';
  import { changeShortcuts } from './shortcuts';
  import { settings } from './settings.svelte';

  const IDS = ['composer.send', 'composer.steer', 'composer.newLine'];
  const withMod = describe('Mod+Enter');
  /** The keys are those of `IDS`. */
  const MEANINGS = [
    {
      value: 'send',
      title: 'Sends or queues',
      note: `${withMod} steers`,
      keys: ['Enter', 'Mod+Enter', 'Shift+Enter'],
    },
    {
      value: 'steer',
      title: 'Sends or steers',
      note: `${withMod} queues`,
      keys: ['Mod+Enter', 'Enter', 'Shift+Enter'],
    },
    {
      value: 'newLine',
      title: 'Breaks the line',
      note: `${withMod} sends`,
      keys: ['Mod+Enter', 'Mod+Shift+Enter', 'Enter'],
    },
  ];

  const meaning = $derived(MEANINGS[IDS.findIndex((id) => shortcutOf(id) === 'Enter')]?.value);

  function choose(value: string) {
    const keys = MEANINGS.find((it) => it.value === value)?.keys ?? [];
    settings.setKeys(Object.fromEntries(IDS.map((id, at) => [id, keys[at] ?? ''])));
  }
</script>

<Setting title="Enter in the composer" wide>
  {#snippet children(label)}
    <Choices {label} options={MEANINGS} value={meaning ?? ''} onchoose={choose} />
  {/snippet}
</Setting>
<Setting title="Shortcuts" hint="Any action can have a key of your choice.">
  <ActionButton action={changeShortcuts} />
</Setting>
{#each settings.keyMistakes as mistake (mistake)}
  <p class="failure selectable">{mistake}</p>
{/each}
