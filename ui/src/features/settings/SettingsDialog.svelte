<!-- @component Edits `settings.toml`. Each change is saved as it is made. -->
<script lang="ts">
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import { attempt } from '../../core/attempt';
  import { hosts } from '../../core/hosts/hosts.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { showDiagnostics } from '../diagnostics/actions';
  import Choices from './Choices.svelte';
  import EditorSettings from './EditorSettings.svelte';
  import KeySettings from './KeySettings.svelte';
  import Setting from './Setting.svelte';
  import { settings } from './settings.svelte';

  const { report, values, refusal } = $derived(settings);
  const mistakes = $derived(report?.mistakes ?? []);
  const isBlocked = $derived(mistakes.some(({ blocks }) => blocks));

  /** For a setting that an engine reads, from the file on its own machine. */
  const onlyHere = $derived(hosts.all.length > 0 ? ' Each host has its own setting.' : '');

  settings.refusal = undefined;
  settings.load();

  const linesOf = (text: string) => text.split('\n').flatMap((line) => line.trim() || []);
</script>

<Dialog title="Settings" width={600}>
  {#if mistakes.length > 0 || refusal}
    <div class="selectable" role="alert">
      {#each mistakes as { line, message } (`${line} ${message}`)}
        <p><strong>{line ? `Line ${line}` : 'settings.toml'}:</strong> {message}</p>
      {/each}
      {#if isBlocked}
        <p class="muted">Correct {report?.path}. Until then, nothing here changes it.</p>
      {:else if refusal}
        <p>{refusal}</p>
      {/if}
    </div>
  {/if}
  {#if values}
    <fieldset disabled={isBlocked}>
      <h3>General</h3>
      <Setting title="Theme">
        {#snippet children(label)}
          <Choices
            {label}
            options={[
              { value: 'system', title: 'System' },
              { value: 'light', title: 'Light' },
              { value: 'dark', title: 'Dark' },
            ]}
            value={values.theme}
            onchoose={(theme) => settings.set('theme', theme)}
          />
        {/snippet}
      </Setting>
      <Setting title="Font size" hint="Of messages, code and diffs, from 10 to 24 pixels.">
        {#snippet children(label)}
          <input
            class="input"
            type="number"
            aria-label={label}
            min="10"
            max="24"
            value={values.font_size}
            onchange={(event) => settings.set('font_size', Number(event.currentTarget.value))}
          />
        {/snippet}
      </Setting>
      <Setting title="Fold finished turns" hint="More than five steps become one line.">
        {#snippet children(label)}
          <input
            type="checkbox"
            aria-label={label}
            checked={values.fold_turns}
            onchange={(event) => settings.set('fold_turns', event.currentTarget.checked)}
          />
        {/snippet}
      </Setting>
      <Setting title="Notifications" hint="When a session that you are not watching needs you.">
        {#snippet children(label)}
          <input
            type="checkbox"
            aria-label={label}
            checked={values.notifications}
            onchange={(event) => settings.set('notifications', event.currentTarget.checked)}
          />
        {/snippet}
      </Setting>
      <Setting
        title="Suggest titles"
        hint="Codex names each session after its first turn.{onlyHere}"
      >
        {#snippet children(label)}
          <input
            type="checkbox"
            aria-label={label}
            checked={values.suggest_titles}
            onchange={(event) => settings.set('suggest_titles', event.currentTarget.checked)}
          />
        {/snippet}
      </Setting>
      <Setting title="Run at once" hint="Further turns and checks wait in line. 0 is no limit.">
        {#snippet children(label)}
          <input
            class="input"
            type="number"
            aria-label={label}
            min="0"
            max="999"
            value={values.max_running}
            onchange={(event) => settings.set('max_running', Number(event.currentTarget.value))}
          />
        {/snippet}
      </Setting>
      <h3>Keys</h3>
      <KeySettings />
      <h3>Opening files</h3>
      <EditorSettings {values} />
      <h3>Codex</h3>
      <Setting title="Command" hint="Used the next time that Codex starts.{onlyHere}">
        {#snippet children(label)}
          <input
            class="input mono"
            aria-label={label}
            spellcheck="false"
            value={values.backend_command}
            onchange={(event) => settings.set('backend_command', event.currentTarget.value.trim())}
          />
        {/snippet}
      </Setting>
      <Setting title="Arguments" hint="One on each line.">
        {#snippet children(label)}
          <textarea
            class="input mono"
            aria-label={label}
            spellcheck="false"
            value={values.backend_args.join('\n')}
            onchange={(event) => settings.set('backend_args', linesOf(event.currentTarget.value))}
          ></textarea>
        {/snippet}
      </Setting>
      <h3>Remote hosts</h3>
      <Setting title="SSH command" hint="Used for the next connection.">
        {#snippet children(label)}
          <input
            class="input mono"
            aria-label={label}
            spellcheck="false"
            value={values.ssh_command}
            onchange={(event) => settings.set('ssh_command', event.currentTarget.value.trim())}
          />
        {/snippet}
      </Setting>
      <Setting title="SSH arguments" hint="One on each line.">
        {#snippet children(label)}
          <textarea
            class="input mono"
            aria-label={label}
            spellcheck="false"
            value={values.ssh_args.join('\n')}
            onchange={(event) => settings.set('ssh_args', linesOf(event.currentTarget.value))}
          ></textarea>
        {/snippet}
      </Setting>
    </fieldset>
  {/if}
  {#snippet footer()}
    <ActionButton action={showDiagnostics} />
    <button class="button" title={report?.path} onclick={() => attempt('open_settings_file', {})}>
      Open settings.toml
    </button>
  {/snippet}
</Dialog>

<style>
  fieldset {
    min-width: 0;
    padding: 0;
    border: 0;
  }
  fieldset:disabled {
    opacity: 0.55;
  }
  h3 {
    padding-bottom: var(--s1);
    border-bottom: 1px solid var(--border);
    color: var(--muted);
    font-size: var(--text-small);
  }
  h3:not(:first-child) {
    margin-top: var(--s4);
  }
  [type='number'] {
    width: 64px;
  }
  .mono {
    width: 300px;
  }
  textarea {
    height: 48px;
    padding-block: var(--s1);
    resize: none;
  }
  [role='alert'] {
    position: sticky;
    z-index: 1;
    top: 0;
    margin-bottom: var(--s3);
    padding: var(--s2) var(--s3);
    border-left: 2px solid var(--red);
    border-radius: var(--radius-small);
    background: color-mix(in srgb, var(--red) 8%, var(--raised));
  }
</style>
