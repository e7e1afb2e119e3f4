//! `lectern doctor`

use std::process::ExitCode;

use lectern_config::Home;
use lectern_model::Result;

use crate::checks::{Finding, Verdict};

pub async fn run() -> Result<ExitCode> {
    let findings = crate::checks::examine(&Home::find()?).await;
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
