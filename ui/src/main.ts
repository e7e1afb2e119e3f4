import { mount } from 'svelte';
import './styles/index.css';
import { messageOf } from './core/bridge';
import { connect } from './core/updates';
import { guardWindow } from './core/window';
import './links';
import { settings } from './settings/settings.svelte';
import CannotStart from './shell/CannotStart.svelte';
import Shell from './shell/Shell.svelte';

guardWindow();
// The first frame holds everything, so nothing half-known is ever shown.
// With a top-level `await`, the bundler would cut what the launch needs into dozens of files.
Promise.all([connect(), settings.load()]).then(
  () => mount(Shell, { target: document.body }),
  (error) => mount(CannotStart, { target: document.body, props: { reason: messageOf(error) } }),
);
