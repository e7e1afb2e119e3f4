<!-- @component The middle of the window: the tabs, and the active session from top to bottom. -->
<script lang="ts">
  import { PanelLeft, Plus } from 'lucide';
  import ActionButton from '../actions/ActionButton.svelte';
  import AttentionButton from '../attention/AttentionButton.svelte';
  import { isInTrouble } from '../backend/backends.svelte';
  import Composer from '../composer/Composer.svelte';
  import PaneButtons from '../files/PaneButtons.svelte';
  import Find from '../search/Find.svelte';
  import { newSession } from '../sessions/actions';
  import { sessions } from '../sessions/sessions.svelte';
  import SessionTabs from '../sessions/SessionTabs.svelte';
  import { shown } from '../transcript/transcript.svelte';
  import TranscriptView from '../transcript/TranscriptView.svelte';
  import { toggleSidebar } from './actions';
  import { frame } from './frame.svelte';
  import StatusLine from './StatusLine.svelte';
  import Welcome from './Welcome.svelte';

  const transcript = $derived(shown.transcript);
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
    {#if transcript}
      {#key transcript}<TranscriptView {transcript} /><Find {transcript} />{/key}
    {:else if !sessions.active}
      <Welcome />
    {/if}
  </div>
  <div class="column">
    {#if sessions.active?.hindrance}
      {#await import('../sessions/Hindered.svelte') then { default: Hindered }}
        {#if sessions.active}<Hindered session={sessions.active} />{/if}
      {/await}
    {:else if sessions.workspace && isInTrouble(sessions.workspace.id)}
      {#await import('../backend/BackendTrouble.svelte') then { default: BackendTrouble }}
        {#key sessions.workspace.id}<BackendTrouble workspace={sessions.workspace.id} />{/key}
      {/await}
    {:else if sessions.active?.importing?.type === 'failed'}
      {#await import('../sessions/ImportFailed.svelte') then { default: ImportFailed }}
        {#if sessions.active}<ImportFailed session={sessions.active} />{/if}
      {/await}
    {/if}
    {#if sessions.active?.worktree && !sessions.active.hindrance}
      {#await import('../worktrees/WorktreeBar.svelte') then { default: WorktreeBar }}
        {#if sessions.active}<WorktreeBar session={sessions.active} />{/if}
      {/await}
    {/if}
    {#if sessions.active?.goal && !sessions.active.hindrance}
      {#await import('../sessions/GoalBar.svelte') then { default: GoalBar }}
        {#if sessions.active?.goal}<GoalBar goal={sessions.active.goal} />{/if}
      {/await}
    {/if}
    {#if sessions.active?.hindrance !== 'threadHeld'}<Composer />{/if}
    <StatusLine />
  </div>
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
