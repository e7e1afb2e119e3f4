<!-- @component The session's access: Codex's built-in permission profiles, and the user's own. -->
<script lang="ts">
  import type { AccessOffer, Session } from '../../../contract';
  import { call, messageOf } from '../../../core/bridge';
  import { openDialog } from '../../../kit/dialogs';
  import { accessOptions, labelOf, profileIdOf } from '../../../core/sessions/access';
  import { choose, pickAccess, picking } from './choices.svelte';
  import Picker from './Picker.svelte';

  let { session }: { session: Session } = $props();

  let offer = $state.raw<AccessOffer>();
  let failure = $state<string>();
  let asked: Promise<AccessOffer | undefined> = Promise.resolve(undefined);

  const id = $derived(session.id);
  const applied = $derived(profileIdOf(session.setup));
  const current = $derived(profileIdOf(session.choices) ?? applied);
  const note = $derived(
    failure ?? (offer?.denied.length ? `Denied: ${offer.denied.join(', ')}` : undefined),
  );

  // The configuration can have changed since the list was last open.
  $effect(() => {
    if (picking.open !== pickAccess.id) return;
    failure = undefined;
    asked = call('access_offer', { session: id }).then(
      (fresh) => (offer = fresh),
      (error) => void (failure = messageOf(error)),
    );
  });

  async function pick(id: string) {
    const picked = session;
    const known = await asked;
    const lifts = known?.options.find((option) => option.id === id)?.lifts ?? [];
    const confirm = () => choose(picked, { type: 'access', id, lifts });
    if (!lifts.length) return confirm();
    const { default: LiftDialog } = await import('./LiftDialog.svelte');
    openDialog(LiftDialog, { access: labelOf(id), lifts, confirm });
  }
</script>

<Picker
  name="Access"
  action={pickAccess}
  options={accessOptions(offer, current, applied)}
  {current}
  {note}
  onpick={pick}
/>
