<!-- @component One configured MCP server. Each asks for its own state, so a slow one holds up no other. -->
<script lang="ts">
  import { Pencil, Trash2 } from 'lucide';
  import type { McpServer, McpStatus } from '../../../contract';
  import { call, messageOf } from '../../../core/bridge';
  import IconButton from '../../../kit/IconButton.svelte';
  import Confirm from '../parts/Confirm.svelte';
  import Entry from '../parts/Entry.svelte';
  import FilePath from '../parts/FilePath.svelte';
  import Source from '../parts/Source.svelte';
  import Switch from '../parts/Switch.svelte';
  import Tag from '../parts/Tag.svelte';
  import ServerHealth from './ServerHealth.svelte';
  import ServerTools from './ServerTools.svelte';
  import { serverState } from './states';

  interface Props {
    session: number;
    server: McpServer;
    change: (doing: string, step: Promise<unknown>) => unknown;
    reloads: number;
    onedit: () => unknown;
  }

  let { session, server, change, reloads, onedit }: Props = $props();

  const STILL_STARTING_MS = 1000;

  const { name, target, version, variables } = $derived(server.form);
  const { enabled, source, locked } = $derived(server);
  let status = $state.raw<McpStatus>();
  let checks = $state(0);
  let isRemoving = $state(false);

  $effect(() => {
    void [version, reloads, checks];
    status = undefined;
    if (!enabled) return;
    let isCurrent = true;
    call('mcp_status', { session, name })
      .catch(failed)
      .then((found) => {
        if (!isCurrent) return;
        status = found;
        if (found.state === 'starting') setTimeout(() => checks++, STILL_STARTING_MS);
      });
    return () => (isCurrent = false);
  });

  function failed(failure: unknown): McpStatus {
    return {
      name,
      state: 'failed',
      tools: [],
      error: messageOf(failure),
      stderr: null,
      plugin: null,
    };
  }

  const enable = (enabled: boolean) =>
    change('Saving…', call('enable_mcp_server', { session, name, enabled }));
  const remove = () =>
    change('Removing…', call('remove_mcp_server', { session, name, version: version ?? '' }));
</script>

<Entry {name} summary={target} isOff={!enabled}>
  {#snippet end()}
    <Tag {...enabled ? serverState(status) : { text: 'Off' }} />
    <Source {...source} />
    <IconButton
      name="Edit {name}"
      icon={Pencil}
      title={locked ?? 'Edit'}
      disabled={!!locked}
      onclick={onedit}
    />
    <IconButton
      name="Remove {name}"
      icon={Trash2}
      title={locked ?? 'Remove'}
      disabled={!!locked}
      onclick={() => (isRemoving = true)}
    />
    <Switch {name} isOn={enabled} {locked} onchange={enable} />
  {/snippet}
  {#if isRemoving}
    <Confirm
      question="Remove {name} from config.toml{variables.length ? ', with its secrets' : ''}?"
      yes="Remove"
      onyes={remove}
      onclose={() => (isRemoving = false)}
    />
  {/if}
  {#if status}<ServerHealth {session} {status} onsignedin={() => checks++} />{/if}
  {#snippet details()}
    {#if status}<ServerTools {status} />{/if}
    {#if source.file}<FilePath {session} path={source.file} />{/if}
    {#if locked}<small class="muted">{locked}</small>{/if}
  {/snippet}
</Entry>
