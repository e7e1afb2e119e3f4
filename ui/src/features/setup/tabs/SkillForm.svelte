<script lang="ts" module>
  const BLANK = { name: '', description: '', instructions: '', inProject: true };
  /** It outlives the form, so that no stray click or key loses it. */
  const skill = $state({ ...BLANK });
</script>

<script lang="ts">
  import { call } from '../../../core/bridge';
  import { Work } from '../../../core/progress/work.svelte';
  import Form from '../parts/Form.svelte';

  let { session, onclose }: { session: number; onclose: () => unknown } = $props();

  const work = new Work();

  function finish() {
    Object.assign(skill, BLANK);
    onclose();
  }
</script>

<Form
  title="New skill"
  submit="Create"
  {work}
  onsubmit={() => work.run('Creating…', call('create_skill', { session, skill }), finish)}
  onleave={onclose}
  oncancel={finish}
>
  <label class="field">
    Name
    <input class="input" name="name" placeholder="release-notes" bind:value={skill.name} />
  </label>
  <label class="field">
    When to use it
    <input
      class="input"
      name="description"
      placeholder="The agent chooses a skill by this sentence"
      bind:value={skill.description}
    />
  </label>
  <label class="field">
    Instructions
    <textarea class="input mono" name="instructions" rows="9" bind:value={skill.instructions}
    ></textarea>
  </label>
  <div class="places" role="radiogroup" aria-label="Where it applies">
    <label class="buttons">
      <input type="radio" name="place" value={true} bind:group={skill.inProject} /> In this project
    </label>
    <label class="buttons">
      <input type="radio" name="place" value={false} bind:group={skill.inProject} /> In all my projects
    </label>
  </div>
</Form>

<style>
  .places {
    display: flex;
    gap: var(--s5);
  }
</style>
