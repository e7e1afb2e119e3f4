<!-- @component Where a file opens. -->
<script lang="ts">
  import type { EditorInfo, Settings } from '../../contract';
  import { call } from '../../core/bridge';
  import { hosts } from '../../core/hosts/hosts.svelte';
  import { Resource } from '../../core/resource.svelte';
  import { describe } from '../../kit/shortcut';
  import Choices from './Choices.svelte';
  import Setting from './Setting.svelte';
  import { settings } from './settings.svelte';

  let { values }: { values: Settings } = $props();

  const EDITORS: Record<string, [title: string, note?: string]> = {
    default: ['System default', 'Ignores the line'],
    code: ['VS Code'],
    cursor: ['Cursor'],
    zed: ['Zed'],
    vim: ['Vim'],
    nvim: ['Neovim'],
    emacs: ['Emacs'],
    copy: ['Copy the path', 'Opens nothing'],
    custom: ['Custom', 'Your own command'],
  };

  const command = $derived(values.file_open_custom_command);
  const editors = new Resource(() => call('editors', { custom_command: command }));

  function optionOf({ name, missing }: EditorInfo) {
    const [title, ready = 'Installed'] = EDITORS[name] ?? [name];
    const lacks = missing === name ? 'Not installed' : `Needs ${missing}`;
    return { value: name, title, note: missing && (name !== 'custom' || command) ? lacks : ready };
  }
</script>

<Setting title="Editor" hint="{describe('Mod')}+click on a file link opens it here." wide>
  {#snippet children(label)}
    {#if editors.failure}<p class="failure">{editors.failure}</p>{/if}
    <Choices
      {label}
      columns={3}
      options={editors.value?.map(optionOf) ?? []}
      value={values.file_open_editor}
      onchoose={(editor) => settings.set('file_open_editor', editor)}
    />
  {/snippet}
</Setting>
{#if ['vim', 'nvim', 'emacs'].includes(values.file_open_editor)}
  <Setting title="Open in tmux as a" hint="In the tmux session that you used last.">
    {#snippet children(label)}
      <Choices
        {label}
        options={[
          { value: 'pane', title: 'Pane' },
          { value: 'window', title: 'Window' },
        ]}
        value={values.file_open_terminal_mode}
        onchoose={(mode) => settings.set('file_open_terminal_mode', mode)}
      />
    {/snippet}
  </Setting>
{:else if values.file_open_editor === 'custom'}
  <Setting title="Custom command" hint={'{file}, {line} and {col} are filled in.'} wide>
    {#snippet children(label)}
      <input
        class="input mono"
        aria-label={label}
        placeholder={'subl {file}:{line}:{col}'}
        spellcheck="false"
        value={command}
        onchange={(event) => settings.set('file_open_custom_command', event.currentTarget.value)}
      />
    {/snippet}
  </Setting>
{/if}
{#if hosts.all.length > 0 || values.file_open_remote_command}
  <Setting
    title="Remote command"
    hint={'For files on a host, in place of the editor. {host}, {file}, {url} and {line} are filled in.'}
    wide
  >
    {#snippet children(label)}
      <input
        class="input mono"
        aria-label={label}
        placeholder={'kate sftp://{host}{file}'}
        spellcheck="false"
        value={values.file_open_remote_command}
        onchange={(event) => settings.set('file_open_remote_command', event.currentTarget.value)}
      />
    {/snippet}
  </Setting>
{/if}
