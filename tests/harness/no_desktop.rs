//! For running the core with no window.

use std::path::{Path, PathBuf};

use lectern_core::{Desktop, Result};

/// A desktop that does nothing. The window's tests cover the real one.
pub struct NoDesktop;

impl Desktop for NoDesktop {
    fn pick_folder(&self, _: &str) -> Option<PathBuf> {
        None
    }

    fn open_url(&self, _: &str) -> Result<()> {
        Ok(())
    }

    fn open_path(&self, _: &Path) -> Result<()> {
        Ok(())
    }

    fn copy(&self, _: &str) -> Result<()> {
        Ok(())
    }

    fn raise(&self) {}
}
