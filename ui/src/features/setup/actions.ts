import { sessionAction } from '../../core/sessions/actions';
import { openSetup } from './open';
import { TABS, TITLES } from './titles';

export const showSetup = sessionAction({ id: 'setup.open', title: 'Codex set-up' }, () =>
  openSetup(),
);

export const showTabs = TABS.map((tab) =>
  sessionAction({ id: `setup.${tab}`, title: `Codex set-up: ${TITLES[tab]}` }, () =>
    openSetup(tab),
  ),
);
