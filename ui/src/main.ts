import { connection } from './shell/connection';
import { mount } from 'svelte';
import './styles/index.css';
import { messageOf } from './core/bridge';
import { guardWindow } from './core/window';
import './links';
import './settings/settings.svelte';
import CannotStart from './shell/CannotStart.svelte';
import Shell from './shell/Shell.svelte';

guardWindow();
// With a top-level `await`, the bundler would cut what the launch needs into dozens of files.
connection.then(
  () => mount(Shell, { target: document.body }),
  (error) => mount(CannotStart, { target: document.body, props: { reason: messageOf(error) } }),
);
