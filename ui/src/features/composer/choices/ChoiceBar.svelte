<!-- @component The session's model, effort, access and plan mode, and its account's limits. -->
<script lang="ts">
  import { ListChecks } from 'lucide';
  import type { Session } from '../../../contract';
  import { hintFor } from '../../../core/actions/registry';
  import Icon from '../../../kit/Icon.svelte';
  import AccessPicker from './AccessPicker.svelte';
  import { choose, chooseModel, inUse } from './choices.svelte';
  import { pickEffort, pickModel, togglePlan } from './choices.svelte';
  import { whyUnsupported, offerFailures, offers } from './offers.svelte';
  import Picker from './Picker.svelte';
  import RateLimits from './RateLimits.svelte';

  let { session }: { session: Session } = $props();

  const used = $derived(inUse(session));
  const offer = $derived(offers.get(session.workspace));
  const noPlan = $derived(whyUnsupported(session, 'planMode'));
  const modelNote = $derived.by(() => {
    if (!offer) return offerFailures.get(session.workspace) ?? 'Asking Codex for its models…';
    return offer.models.length ? undefined : `Codex ${offer.version} lists no models. Type a name.`;
  });
</script>

<Picker
  name="Model"
  action={pickModel}
  options={offer?.models.map(({ id, description }) => ({ text: id, detail: description })) ?? []}
  current={used.model}
  takesAny
  note={modelNote}
  onpick={(name) => chooseModel(session, name)}
/>
<Picker
  name="Effort"
  action={pickEffort}
  options={used.efforts.map((text) => ({ text }))}
  current={used.effort}
  takesAny
  onpick={(name) => choose(session, { type: 'effort', name })}
/>
<AccessPicker {session} />
<button
  class="button quiet"
  aria-label="Plan mode"
  aria-pressed={session.choices.plan}
  title={noPlan ?? hintFor(togglePlan)}
  disabled={!!noPlan}
  onclick={() => togglePlan.run({})}
>
  <Icon icon={ListChecks} size={13} /> <span>Plan</span>
</button>
<RateLimits workspace={session.workspace} />

<style>
  .button {
    gap: var(--s1);
    padding: 0 6px;
    font-size: var(--text-small);
  }
  @container (width < 440px) {
    [aria-pressed='false'] span {
      display: none;
    }
  }
</style>
