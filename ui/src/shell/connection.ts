// The launch imports this first, so that the core answers while the other modules are set up.

import { connect } from '../core/updates';

export const connection = connect();
