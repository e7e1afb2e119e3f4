//! Telling many sessions apart.

mod asking;
