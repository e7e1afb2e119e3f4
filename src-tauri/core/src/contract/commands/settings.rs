//! Settings and diagnostics.

use lectern_files::editor::EditorInfo;

use crate::diagnostics::Diagnostics;
use crate::settings::{SettingValue, SettingsReport};

commands! {
    /// After the first call, `settingsChanged` says when to call again.
    settings() -> SettingsReport;
    /// Refused while the file has a mistake that blocks it.
    set_setting(key: String, value: SettingValue) -> ();
    /// Each choice of editor, and whether it is installed.
    editors(custom_command: String) -> Vec<EditorInfo>;
    diagnostics() -> Diagnostics;
}
