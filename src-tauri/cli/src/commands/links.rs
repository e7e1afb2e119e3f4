//! `lectern links`.

use std::io;
use std::io::Read;
use std::path::PathBuf;

use lectern_model::{Code, Result};

const MAX_INPUT_BYTES: u64 = 256 << 20;

#[derive(clap::Args)]
pub struct Links {
    /// The project's folder; nothing outside it resolves
    #[arg(long, value_name = "DIR", default_value = ".")]
    root: PathBuf,
    /// The folder of the command that wrote the text, which is tried first
    #[arg(long, value_name = "DIR")]
    cwd: Option<PathBuf>,
    /// Read the text as markdown, not as a command's output
    #[arg(long)]
    markdown: bool,
    /// Print one JSON object for each reference, with all its matches or its error
    #[arg(long)]
    json: bool,
}

impl Links {
    pub fn run(self) -> Result<()> {
        let mut input = Vec::new();
        let read = io::stdin().take(MAX_INPUT_BYTES + 1).read_to_end(&mut input);
        let length = read.map_err(|e| {
            Code::BadRequest.because(format!("Standard input: {e}. Pipe text or a file in."))
        })?;
        if length as u64 > MAX_INPUT_BYTES {
            return Err(Code::BadRequest.because("The input is over 256 MB. Pass it in parts."));
        }
        let text = String::from_utf8_lossy(&input);
        let listing =
            crate::references::list(&text, self.markdown, &self.root, self.cwd.as_deref())?;
        if self.json {
            return super::print(&String::from_iter(listing.json().map(|line| line + "\n")));
        }
        let mut places = String::new();
        for place in listing.places() {
            match place {
                Ok(place) => places.extend([&place, "\n"]),
                Err(failure) => eprintln!("lectern: {failure}"),
            }
        }
        super::print(&places)
    }
}
