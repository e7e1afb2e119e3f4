//! `lectern export`

use lectern_config::Home;
use lectern_model::{ExportFormat, Result, SessionId};

#[derive(clap::Args)]
pub struct Export {
    /// An id that `lectern sessions` gives
    session: SessionId,
    /// Markdown to read, or JSON for a script
    #[arg(long, value_enum, default_value_t = Format::Md)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Md,
    Json,
}

impl Export {
    pub async fn run(self) -> Result<()> {
        let format = match self.format {
            Format::Md => ExportFormat::Markdown,
            Format::Json => ExportFormat::Json,
        };
        let export = crate::stored::export(&Home::find()?, self.session, format).await?;
        super::print(&export.text)?;
        if let Some(warning) = export.warning {
            eprintln!("lectern: {warning}");
        }
        Ok(())
    }
}
