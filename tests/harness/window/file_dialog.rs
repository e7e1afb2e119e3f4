//! The desktop's file dialogs, which WebDriver cannot reach.

use std::path::Path;

use super::Window;

impl Window<'_> {
    /// Types a path into the desktop's file dialog with this title, and confirms it.
    pub async fn answer_file_dialog(&self, title: &str, path: &Path) {
        let xdotool = |args: &[&str]| self.desktop.run("xdotool", args);
        let find = ["search", "--onlyvisible", "--name", title];
        let dialog = self.wait("the file dialog", async || xdotool(&find)).await;
        // Among the recent files, which it starts with, it takes no typed folder.
        xdotool(&["windowfocus", "--sync", &dialog, "key", "alt+Home", "ctrl+l"]).unwrap();
        // Its field drops the keys that come before it is drawn. Selecting shows what it has got.
        let path = path.to_string_lossy();
        self.wait("the whole path in the file dialog", async || {
            xdotool(&["key", "ctrl+a", "type", &path])?;
            xdotool(&["key", "ctrl+a"])?;
            let typed = self.desktop.selected_text().await?;
            if typed.trim_end_matches('/') == path { Ok(()) } else { Err(typed) }
        })
        .await;
        xdotool(&["key", "Return"]).unwrap();
    }

    /// Likewise for a dialog that opens a file or a folder, which takes no answer until it has read
    /// the disk.
    pub async fn choose_file(&self, title: &str, path: &Path) {
        self.answer_file_dialog(title, path).await;
        // Unlike Return, the key of its Open button does nothing if it reaches the page.
        let open = ["search", "--onlyvisible", "--name", title, "windowfocus", "%1"];
        let xdotool = |args: &[&str]| self.desktop.run("xdotool", args);
        let is_gone = || xdotool(&open).and_then(|_| xdotool(&["key", "alt+o"])).is_err();
        self.wait("the file dialog to close", async || is_gone()).await;
    }
}
