//! The menu bar of macOS. Tauri's own would take ⌘W from the tabs, and quit without asking.

use tauri::menu::{Menu, MenuItem, SubmenuBuilder};
use tauri::{AppHandle, Wry};

pub const QUIT: &str = "quit";

pub fn build(app: &AppHandle) -> tauri::Result<Menu<Wry>> {
    let quit = MenuItem::with_id(app, QUIT, "Quit Lectern", true, Some("CmdOrCtrl+Q"))?;
    let lectern = SubmenuBuilder::new(app, "Lectern").about(None).separator().services();
    let lectern = lectern.separator().hide().hide_others().show_all().separator().item(&quit);
    // Without these items, their keys do nothing in the webview.
    let edit = SubmenuBuilder::new(app, "Edit").undo().redo().separator();
    let edit = edit.cut().copy().paste().select_all();
    let window = SubmenuBuilder::new(app, "Window").minimize().maximize().fullscreen();
    Menu::with_items(app, &[&lectern.build()?, &edit.build()?, &window.build()?])
}
