<!-- @component The middle of the window: the tabs, and the active session from top to bottom. -->
<script lang="ts">
  import { PanelLeft, Plus } from 'lucide';
  import ActionButton from '../core/actions/ActionButton.svelte';
  import { hostOf, isOffline } from '../core/hosts/hosts.svelte';
  import { sessions } from '../core/sessions/sessions.svelte';
  import { shown } from '../core/transcript/transcript.svelte';
  import { asides } from '../features/aside/aside.svelte';
  import AttentionButton from '../features/attention/AttentionButton.svelte';
  import { isInTrouble } from '../features/backend/backends.svelte';
  import { reports } from '../features/commit/reports';
  import Composer from '../features/composer/Composer.svelte';
  import { newSession } from '../features/composer/starting';
  import { opening } from '../features/hosts/opening.svelte';
  import SessionTabs from '../features/navigation/SessionTabs.svelte';
  import Find from '../features/search/Find.svelte';
  import { panel } from '../features/terminal/panel.svelte';
  import { Lazy } from '../kit/lazy.svelte';
  import { toggleSidebar } from './actions';
  import { frame } from './frame.svelte';
  import PaneButtons from './PaneButtons.svelte';
  import StatusLine from './StatusLine.svelte';
  import Welcome from './Welcome.svelte';

  // Its rows come only once the composer is up, so it loads while they do.
  const view = new Lazy(() => import('../features/transcript/TranscriptView.svelte'));
  const TranscriptView = $derived(view.current?.default);
  const transcript = $derived(shown.transcript);
  const away = $derived(
    isOffline(sessions.workspace?.id) ? hostOf(sessions.workspace?.id) : undefined,
  );
  const aside = $derived(sessions.active && asides.get(sessions.active.id));
</script>

<main>
  <div class="bar">
    {#if !frame.hasSidebar}<ActionButton action={toggleSidebar} icon={PanelLeft} />{/if}
    <SessionTabs />
    <ActionButton action={newSession} icon={Plus} />
    <AttentionButton />
    <PaneButtons />
  </div>
  <div class="stage">
    {#if TranscriptView && transcript}
      {#key transcript}<TranscriptView {transcript} /><Find {transcript} />{/key}
    {:else if !sessions.active && opening.current}
      {#await import('../features/hosts/OpeningView.svelte') then { default: OpeningView }}
        {#if opening.current}<OpeningView {...opening.current} />{/if}
      {/await}
    {:else if !sessions.active}
      <Welcome />
    {:else if away && away.state.type !== 'connecting' && !transcript}
      {#await import('../features/hosts/NotRead.svelte') then { default: NotRead }}
        {#if away}<NotRead host={away} />{/if}
      {/await}
    {/if}
  </div>
  <div class="column">
    {#if away}
      {#await import('../features/hosts/HostBar.svelte') then { default: HostBar }}
        {#if away}<HostBar host={away} />{/if}
      {/await}
    {:else if sessions.active?.hindrance}
      {#await import('./CannotContinue.svelte') then { default: CannotContinue }}
        {#if sessions.active}<CannotContinue session={sessions.active} />{/if}
      {/await}
    {:else if sessions.workspace && isInTrouble(sessions.workspace.id)}
      {#await import('../features/backend/BackendTrouble.svelte') then { default: BackendTrouble }}
        {#key sessions.workspace.id}<BackendTrouble workspace={sessions.workspace.id} />{/key}
      {/await}
    {:else if sessions.active?.importing?.type === 'failed'}
      {#await import('../features/sessions/ImportFailed.svelte') then { default: ImportFailed }}
        {#if sessions.active}<ImportFailed session={sessions.active} />{/if}
      {/await}
    {/if}
    {#if sessions.active?.closed && !sessions.active.hindrance}
      {#await import('../features/sessions/ClosedBar.svelte') then { default: ClosedBar }}
        <ClosedBar />
      {/await}
    {/if}
    {#if sessions.active?.attempt && !sessions.active.closed}
      {#await import('../features/attempts/AttemptBar.svelte') then { default: AttemptBar }}
        {#if sessions.active}<AttemptBar session={sessions.active} />{/if}
      {/await}
    {/if}
    {#if sessions.active?.worktree && !sessions.active.hindrance}
      {#await import('../features/worktrees/WorktreeBar.svelte') then { default: WorktreeBar }}
        {#if sessions.active}<WorktreeBar session={sessions.active} />{/if}
      {/await}
    {/if}
    {#if sessions.active && reports.has(sessions.active.id)}
      {#await import('../features/commit/CommitBar.svelte') then { default: CommitBar }}
        {#if sessions.active}<CommitBar session={sessions.active} />{/if}
      {/await}
    {/if}
    {#if aside}
      {#await import('../features/aside/AsideCard.svelte') then { default: AsideCard }}
        {#if sessions.active && aside}<AsideCard session={sessions.active.id} {aside} />{/if}
      {/await}
    {/if}
    {#if sessions.active?.limitWait && sessions.active.turnStartedAt === null}
      {#await import('../features/goal/LimitBar.svelte') then { default: LimitBar }}
        {const session = $derived(sessions.active)}
        {#if session?.limitWait}<LimitBar
            session={session.id}
            until={session.limitWait.until}
          />{/if}
      {/await}
    {/if}
    {#if sessions.active?.goal && !sessions.active.hindrance}
      {#await import('../features/goal/GoalBar.svelte') then { default: GoalBar }}
        {#if sessions.active?.goal}<GoalBar goal={sessions.active.goal} />{/if}
      {/await}
    {/if}
    {#if sessions.active?.verdict}
      {#await import('../features/checks/CheckBar.svelte') then { default: CheckBar }}
        {#if sessions.active}<CheckBar session={sessions.active} />{/if}
      {/await}
    {/if}
    {#if sessions.active?.placeInLine}
      {#await import('../features/checks/LineBar.svelte') then { default: LineBar }}
        {#if sessions.active}<LineBar session={sessions.active} />{/if}
      {/await}
    {:else if transcript?.status && !away}
      {#await import('../features/transcript/StatusStrip.svelte') then { default: StatusStrip }}
        {#if transcript?.status}<StatusStrip status={transcript.status} />{/if}
      {/await}
    {/if}
    {#if sessions.active?.hindrance !== 'threadHeld'}<Composer />{/if}
    <StatusLine />
  </div>
  {#if panel.isOpen}
    {#await import('../features/terminal/TerminalPanel.svelte') then { default: TerminalPanel }}
      {#if panel.current}<TerminalPanel terminal={panel.current} />{/if}
    {/await}
  {/if}
</main>

<style>
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    contain: strict;
  }
  .stage {
    position: relative;
    flex: 1;
  }
  /* Out of the flow, so that typing never lays the transcript out, nor streaming the composer. */
  .stage > :global(*) {
    position: absolute;
  }
</style>
