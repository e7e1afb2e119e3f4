import { connection } from './shell/connection';
import { mount } from 'svelte';
import './kit/styles/index.css';
import { addCodeFont } from './kit/styles/codeFont';
import { messageOf } from './core/bridge';
import { watchTyping } from './core/typing';
import { guardWindow } from './shell/window';
import CannotStart from './shell/CannotStart.svelte';
import { installFeatures } from './shell/features';
import Shell from './shell/Shell.svelte';

guardWindow();
watchTyping();
addCodeFont();
installFeatures();
// With a top-level `await`, the bundler would cut what the launch needs into dozens of files.
connection.then(
  () => mount(Shell, { target: document.body }),
  (error) => mount(CannotStart, { target: document.body, props: { reason: messageOf(error) } }),
);
