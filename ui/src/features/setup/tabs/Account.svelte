<script lang="ts">
  import type { AccountChoice } from '../../../contract';
  import { call } from '../../../core/bridge';
  import { hostOf } from '../../../core/hosts/hosts.svelte';
  import { backendOf } from '../../backend/backends.svelte';
  import SignIn from '../../backend/SignIn.svelte';
  import Confirm from '../parts/Confirm.svelte';
  import Entry from '../parts/Entry.svelte';
  import Facts from '../parts/Facts.svelte';
  import Group from '../parts/Group.svelte';
  import { Listing } from '../parts/listing.svelte';
  import Page from '../parts/Page.svelte';
  import Limits from './Limits.svelte';

  let { workspace }: { workspace: number } = $props();

  const machine = $derived(hostOf(workspace)?.name ?? 'this machine');
  const backend = $derived(backendOf(workspace));
  const isSignedOut = $derived(backend.type === 'signedOut');
  const listing = new Listing(() => {
    void isSignedOut;
    return call('account_report', { workspace });
  });
  let isSigningOut = $state(false);

  const signOut = () => listing.change('Signing out…', call('sign_out', { workspace }));
  const switchTo = (to: AccountChoice) =>
    listing.change(
      'Switching…',
      call('switch_account', { workspace, to }),
      'Another workspace that is at work keeps the earlier account until its Codex restarts.',
    );
</script>

<Page {listing} about="Codex keeps one sign-in, for every workspace and terminal on {machine}.">
  {#snippet remedy()}<button class="button" onclick={signOut}>Sign out</button>{/snippet}
  {#snippet buttons({ who })}
    {#if who}<button class="button" onclick={() => (isSigningOut = true)}>Sign out</button>{/if}
  {/snippet}
  {#snippet children({ who, plan, organization, provider, needsSignIn, others })}
    {#if isSigningOut}
      <Confirm
        question="Sign out of Codex everywhere on {machine}? Running turns will fail."
        yes="Sign out now"
        onyes={signOut}
        onclose={() => (isSigningOut = false)}
      />
    {/if}
    <Facts>
      <dt>Account</dt>
      <dd>{who ?? (needsSignIn ? 'Signed out' : 'None. This provider needs no sign-in.')}</dd>
      {#if organization}<dt>Workspace</dt>
        <dd>{organization}</dd>{/if}
      {#if plan}<dt>Plan</dt>
        <dd class="plan">{plan.replaceAll('_', ' ')}</dd>{/if}
      <dt>Provider</dt>
      <dd>{provider}</dd>
    </Facts>
    {#if needsSignIn}
      <div class="sign-in">
        <SignIn {workspace} error={backend.type === 'signedOut' ? backend.error : null} />
      </div>
    {:else}
      {#key listing.version}<Limits {workspace} />{/key}
    {/if}
    {#if others.length}
      <Group title="Other accounts">
        {#each others as other (other)}
          <Entry name={other.label}>
            {#snippet end()}
              <button class="button" onclick={() => switchTo(other)}>Switch</button>
            {/snippet}
          </Entry>
        {/each}
      </Group>
    {/if}
  {/snippet}
</Page>

<style>
  .plan {
    text-transform: capitalize;
  }
  .sign-in {
    display: grid;
    gap: 10px;
    padding-top: var(--s2);
  }
</style>
