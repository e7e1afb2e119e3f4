// All but the messages and notices. They load together, when the first one shows.

export { default as 'turn-changes' } from '../../changes/TurnChanges.svelte';
export { default as undo } from '../../undo/UndoRecord.svelte';
export { default as approval } from '../../requests/Approval.svelte';
export { default as agent } from './Agent.svelte';
export { default as 'auto-review' } from './AutoReview.svelte';
export { default as changes } from './Changes.svelte';
export { default as command } from './Command.svelte';
export { default as debug } from './Debug.svelte';
export { default as error } from './ErrorBlock.svelte';
export { default as finding } from './Finding.svelte';
export { default as image } from './GeneratedImage.svelte';
export { default as hook } from './Hook.svelte';
export { default as mcp } from './Mcp.svelte';
export { default as plan } from './Plan.svelte';
export { default as reasoning } from './Reasoning.svelte';
export { default as unknown } from './Unknown.svelte';
export { default as 'web-search' } from './WebSearch.svelte';
