<!-- @component A model and an effort, in a dialog. Null leaves either to the workspace. -->
<script lang="ts">
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import Picker from '../../kit/Picker.svelte';

  type Props = { workspace: number; model: string | null; effort: string | null };

  let { workspace, model = $bindable(), effort = $bindable() }: Props = $props();

  const offer = new Resource(() => call('codex_offer', { workspace }));
  const models = $derived(offer.value?.models ?? []);
  const listed = (name: string | null) => models.find(({ id }) => id === name);
  const efforts = $derived(listed(model)?.efforts ?? []);

  /** An effort that the new model lacks gives way to its default. */
  function pick(name: string) {
    const next = listed(name);
    if (effort && next?.defaultEffort && !next.efforts.includes(effort))
      effort = next.defaultEffort;
    model = name;
  }
</script>

<Picker
  name="Model"
  options={models.map(({ id, description }) => ({ text: id, detail: description }))}
  current={model ?? undefined}
  note={offer.value ? undefined : (offer.failure ?? 'Asking Codex for its models…')}
  takesAny
  drops
  onpick={pick}
/>
<Picker
  name="Effort"
  options={(efforts.length ? efforts : ['low', 'medium', 'high']).map((text) => ({ text }))}
  current={effort ?? listed(model)?.defaultEffort ?? undefined}
  takesAny
  drops
  onpick={(name) => (effort = name)}
/>
