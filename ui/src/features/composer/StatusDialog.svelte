<!-- @component What `/status` shows: all that the session's next message goes with. -->
<script lang="ts">
  import type { Session } from '../../contract';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import { labelOf, profileIdOf } from '../../core/sessions/access';
  import Dialog from '../../kit/Dialog.svelte';
  import { inUse } from './choices/choices.svelte';
  import { inFull } from './choices/limits';
  import { offers, rateLimits } from './choices/offers.svelte';

  let { session }: { session: Session } = $props();

  const rows = $derived.by(() => {
    const { model, effort } = inUse(session);
    const { usage, workspace } = session;
    const access = profileIdOf(session.choices) ?? profileIdOf(session.setup);
    const tokens = (count: number) => count.toLocaleString('en');
    const facts = {
      Model: model && [model, effort].filter(Boolean).join(', '),
      Access: access && labelOf(access),
      Folder: session.worktree?.root ?? sessions.workspace?.path,
      Context:
        usage && `${usage.percentLeft}% left (${tokens(usage.used)} of ${tokens(usage.window)})`,
      Limits: rateLimits.get(workspace)?.map(inFull).join('\n'),
      Thread: session.thread,
      Codex: offers.get(workspace)?.version,
    };
    return Object.entries(facts).filter(([, value]) => value);
  });
</script>

<Dialog title="Status" width={560}>
  <dl class="selectable">
    {#each rows as [name, value] (name)}
      <dt class="muted">{name}</dt>
      <dd>{value}</dd>
    {/each}
  </dl>
</Dialog>

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: var(--s2) var(--s4);
  }
  dd {
    white-space: pre-line;
    overflow-wrap: anywhere;
  }
</style>
