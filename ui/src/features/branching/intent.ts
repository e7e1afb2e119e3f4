/** A plain fork, or one that sends its message again: as it was, or edited. */
export type Intent = 'fork' | 'retry' | 'edit';
