<!-- @component One machine's engine: each workspace's Codex, and how links have fared. -->
<script lang="ts">
  import type { BackendState, FileMetrics } from '../../contract';
  import { call, messageOf } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import { now } from '../../kit/clock';

  let { host }: { host: number } = $props();

  const STATES: Record<BackendState['type'], string> = {
    stopped: 'Not running',
    starting: 'Starting',
    ready: 'Running',
    signedOut: 'Signed out',
    missing: 'Not found',
    badConfig: 'Cannot read its configuration',
    crashing: 'Keeps stopping',
    unusable: 'Cannot start',
  };

  const report = new Resource(() => call('diagnostics', { host }), now);
  let restartFailure = $state<string>();

  const pathOf = (workspace: number) => sessions.workspaceWith(workspace)?.path;

  function restart(workspace: number) {
    restartFailure = undefined;
    call('restart_backend', { workspace }).catch((error) => (restartFailure = messageOf(error)));
  }

  function causeOf(state: BackendState): string | undefined {
    if (state.type === 'missing') return state.command;
    if (state.type === 'badConfig') return state.detail;
    if (state.type === 'crashing') return state.stderr;
    if (state.type === 'unusable') return state.message;
  }

  function rowsOf({ file_resolve_duration_ms: time, ...counters }: FileMetrics): string[][] {
    const [mean, max] = [time.sum / (time.count || 1), time.max].map((ms) => ms.toFixed(1));
    const counts = Object.entries(counters).flatMap(([name, byCode]) => {
      const rows = Object.entries(byCode).map(([code, n]) => [`${name}{code="${code}"}`, `${n}`]);
      return rows.length > 0 ? rows : [[name, '0']];
    });
    return [
      ['file_resolve_duration_ms', `count ${time.count}, mean ${mean}, max ${max}`],
      ...counts,
    ];
  }
</script>

{#if report.failure ?? restartFailure}
  <p class="failure" role="alert">{report.failure ?? restartFailure}</p>
{/if}
{#if report.value}
  {#each report.value.backends as { workspace, state, version, stderr } (workspace)}
    {const said = $derived(causeOf(state) || stderr)}
    <section aria-label={pathOf(workspace)}>
      <p>
        {pathOf(workspace)}
        <small class="muted">
          {STATES[state.type]}{version ? ` · version ${version}` : ''}
        </small>
      </p>
      <button class="button" onclick={() => restart(workspace)}>Restart</button>
      {#if said}<pre class="verbatim">{said}</pre>{/if}
    </section>
  {:else}
    <p class="muted">Each workspace gets a Codex of its own. There are none yet.</p>
  {/each}
  <h4>File links</h4>
  <dl class="mono">
    {#each rowsOf(report.value.metrics) as [name, value] (name)}
      <dt>{name}</dt>
      <dd>{value}</dd>
    {/each}
  </dl>
  <div>
    <small class="muted">Lectern {report.value.version}</small>
    <small class="muted">Settings: {report.value.settings}</small>
    <small class="muted">Logs: {report.value.logs}</small>
  </div>
{/if}

<style>
  h4 {
    color: var(--muted);
    font-weight: 600;
    font-size: var(--text-small);
  }
  section,
  dl {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 6px var(--s4);
    align-items: center;
  }
  small {
    display: block;
    overflow-wrap: anywhere;
  }
  dd {
    text-align: right;
  }
  pre {
    grid-column: 1 / -1;
    max-height: 140px;
    padding: var(--s2);
    overflow: auto;
    border-radius: var(--radius-small);
    background: var(--inset);
  }
</style>
