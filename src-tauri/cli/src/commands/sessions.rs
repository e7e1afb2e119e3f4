//! `lectern sessions`

use std::time::{Duration, SystemTime};

use lectern_config::Home;
use lectern_model::{Code, Listed, Result};

#[derive(clap::Args)]
pub struct Sessions {
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

impl Sessions {
    pub async fn run(self) -> Result<()> {
        let sessions = crate::stored::list(&Home::find()?).await?;
        super::print(&match self.json {
            true => {
                let json = serde_json::to_string_pretty(&sessions);
                json.map_err(|error| Code::Internal.because(error))? + "\n"
            }
            false => sessions.iter().map(line).collect(),
        })
    }
}

/// Tabs part the fields, so none may hold a control character.
fn line(session: &Listed) -> String {
    let [workspace, title] =
        [&session.workspace, session.name()].map(|field| field.replace(char::is_control, " "));
    format!("{}\t{}\t{workspace}\t{title}\n", session.id, age(session.updated_at))
}

fn age(updated_at: u64) -> String {
    let updated = SystemTime::UNIX_EPOCH + Duration::from_millis(updated_at);
    match updated.elapsed().unwrap_or_default().as_secs() / 60 {
        minutes @ 0..60 => format!("{minutes}m ago"),
        minutes @ 60..1440 => format!("{}h ago", minutes / 60),
        minutes => format!("{}d ago", minutes / 1440),
    }
}
