//! The benchmark's floor: a Tauri window that holds only a textarea and a div.

fn main() -> tauri::Result<()> {
    tauri::Builder::default().run(tauri::generate_context!("tests/bench/floor/tauri.conf.json"))
}
