//! Scenarios in the real window.
