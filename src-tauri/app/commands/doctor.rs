//! `lectern doctor`

use std::process::ExitCode;

use lectern_core::doctor::{self, Finding, Verdict};
use lectern_core::{Home, Result};

pub fn run() -> Result<ExitCode> {
    let findings = tauri::async_runtime::block_on(doctor::examine(&Home::find()?));
    super::print(&findings.iter().map(line).collect::<String>())?;
    let failed = findings.iter().any(|finding| finding.verdict == Verdict::Failure);
    Ok(if failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn line(Finding { subject, verdict, words }: &Finding) -> String {
    let verdict = match verdict {
        Verdict::Fine => "ok",
        Verdict::Warning => "warning",
        Verdict::Failure => "failed",
    };
    format!("{verdict:<8} {subject}: {words}\n")
}
