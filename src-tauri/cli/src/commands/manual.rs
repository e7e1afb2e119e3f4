//! The manual pages and shell completions that the packages carry, made from the program's flags.

use std::fs::{File, create_dir_all};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Command;
use clap_complete::Shell;
use lectern_model::{Code, RELEASE, Result};

/// The sections that the flags do not give.
const CLOSING: &str = include_str!("../../../../packaging/manual.roff");

#[derive(clap::Args)]
pub struct Manual {
    /// Stands for /usr/share
    folder: PathBuf,
}

impl Manual {
    pub fn run(self, program: &Command) -> Result<()> {
        write(program, &self.folder).map_err(|error| {
            let folder = self.folder.display();
            Code::BadRequest
                .because(format!("Cannot write in {folder}: {error}. Name another folder."))
        })
    }
}

fn write(program: &Command, share: &Path) -> io::Result<()> {
    let name: &str = program.get_name().to_owned().leak();
    // Completions would offer the hidden subcommands too.
    let shown = program.get_subcommands().filter(|it| !it.is_hide_set()).cloned();
    let mut program = Command::new(name)
        .version(RELEASE)
        .about(program.get_about().cloned().unwrap_or_default())
        .args(program.get_arguments().cloned())
        .subcommands(shown)
        .disable_help_subcommand(true);

    let pages = share.join("man/man1");
    create_dir_all(&pages)?;
    clap_mangen::generate_to(program.clone(), &pages)?;
    let mut first = File::options().append(true).open(pages.join(format!("{name}.1")))?;
    first.write_all(CLOSING.as_bytes())?;

    for (shell, folder, file) in [
        (Shell::Bash, "bash-completion/completions", name.to_owned()),
        (Shell::Fish, "fish/vendor_completions.d", format!("{name}.fish")),
        (Shell::Zsh, "zsh/vendor-completions", format!("_{name}")),
    ] {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut program, name, &mut script);
        // Its script for bash spells a hyphen in the program's name in two ways, which never match.
        let [wrong, right] = ["__subcmd__", "__"].map(|hyphen| name.replace('-', hyphen));
        let script = String::from_utf8_lossy(&script).replace(&wrong, &right);
        create_dir_all(share.join(folder))?;
        std::fs::write(share.join(folder).join(file), script)?;
    }
    Ok(())
}
