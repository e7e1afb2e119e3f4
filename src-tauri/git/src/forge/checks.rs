//! A pull request's checks, and the logs of those that fail.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Forge;
use super::requests::PullRequest;
use crate::error::Result;

/// How much of a log is given, up to its last error.
const LOG_LINES: usize = 150;
const LINE_CHARS: usize = 300;
/// The logs of any more are left out.
const LOGS: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct PullRequestCheck {
    pub name: String,
    pub state: CheckState,
    pub url: Option<String>,
}

/// The most pressing comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "PullRequestCheckState")]
pub enum CheckState {
    Failed,
    Pending,
    Unknown,
    Passed,
    Skipped,
}

impl CheckState {
    fn from_word(word: &str) -> Self {
        match word {
            "success" => Self::Passed,
            "skipped" | "neutral" => Self::Skipped,
            "failure" | "error" | "timed_out" | "cancelled" | "action_required"
            | "startup_failure" => Self::Failed,
            "pending" | "queued" | "in_progress" | "waiting" | "requested" => Self::Pending,
            _ => Self::Unknown,
        }
    }
}

/// GitHub has two kinds of check: runs, and the older statuses.
#[derive(Deserialize)]
struct Runs {
    check_runs: Vec<Run>,
}

#[derive(Deserialize)]
struct Run {
    id: u64,
    name: String,
    status: String,
    conclusion: Option<String>,
    html_url: Option<String>,
    app: Option<App>,
    #[serde(default)]
    output: Output,
}

#[derive(Deserialize)]
struct App {
    slug: Option<String>,
}

#[derive(Default, Deserialize)]
struct Output {
    title: Option<String>,
    summary: Option<String>,
    text: Option<String>,
}

#[derive(Deserialize)]
struct Statuses {
    statuses: Vec<Status>,
}

#[derive(Deserialize)]
struct Status {
    context: String,
    state: String,
    description: Option<String>,
    target_url: Option<String>,
}

struct Found {
    check: PullRequestCheck,
    /// Of GitHub Actions, whose log can be read.
    job: Option<u64>,
    summary: String,
}

impl Forge {
    pub(super) fn checks(&self, request: &PullRequest) -> Result<Vec<PullRequestCheck>> {
        Ok(self.read_checks(request)?.into_iter().map(|it| it.check).collect())
    }

    /// The branch's request, and each check that fails with the end of its log, or else with what
    /// it says of itself.
    pub fn failures(&self) -> Result<(PullRequest, Vec<(PullRequestCheck, String)>)> {
        let request = self.request()?;
        let failed = self.read_checks(&request)?.into_iter();
        let failed = failed.filter(|it| it.check.state == CheckState::Failed).enumerate();
        let explain = |(number, Found { check, job, summary })| {
            let path = |job| format!("repos/{}/actions/jobs/{job}/logs", request.base.repository);
            let log = match job.map(|job| (number < LOGS).then(|| self.gh.get_text(&path(job)))) {
                None => summary,
                Some(None) => "Its log is left out, since so many checks fail.".to_owned(),
                Some(Some(Ok(log))) => log,
                Some(Some(Err(error))) => format!("{summary}\nIts log could not be read. {error}"),
            };
            (check, excerpt(&log))
        };
        let failures = failed.map(explain).collect();
        Ok((request, failures))
    }

    fn read_checks(&self, request: &PullRequest) -> Result<Vec<Found>> {
        let commit = format!("repos/{}/commits/{}", request.base.repository, request.commit);
        let runs = self.gh.get_pages::<Runs>(&format!("{commit}/check-runs?per_page=100"))?;
        let runs = runs.into_iter().flat_map(|page| page.check_runs).map(|run| {
            let state = CheckState::from_word(run.conclusion.as_ref().unwrap_or(&run.status));
            let is_job = run.app.and_then(|it| it.slug).is_some_and(|it| it == "github-actions");
            let Output { title, summary, text } = run.output;
            Found {
                check: PullRequestCheck { name: run.name, state, url: run.html_url },
                job: is_job.then_some(run.id),
                summary: Vec::from_iter([title, summary, text].into_iter().flatten()).join("\n"),
            }
        });
        let statuses = self.gh.get_pages::<Statuses>(&format!("{commit}/status?per_page=100"))?;
        let statuses = statuses.into_iter().flat_map(|page| page.statuses).map(|status| {
            let state = CheckState::from_word(&status.state);
            let check = PullRequestCheck { name: status.context, state, url: status.target_url };
            Found { check, job: None, summary: status.description.unwrap_or_default() }
        });
        let mut found: Vec<_> = runs.chain(statuses).collect();
        found.sort_by_cached_key(|it| (it.check.state, it.check.name.clone()));
        Ok(found)
    }
}

/// What leads up to the last error, since a job's log ends with its cleaning up. Times and colours
/// are left out.
fn excerpt(log: &str) -> String {
    let lines: Vec<_> = log.trim_start_matches('\u{feff}').trim().lines().collect();
    let end =
        lines.iter().rposition(|it| it.contains("##[error]")).map_or(lines.len(), |at| at + 1);
    let plain = |line: &&str| {
        let is_time = |word: &str| word.ends_with('Z') && word.as_bytes().get(10) == Some(&b'T');
        let line = line.split_once(' ').filter(|it| is_time(it.0)).map_or(*line, |it| it.1);
        lectern_text::ansi::strip(line).chars().take(LINE_CHARS).collect::<String>()
    };
    Vec::from_iter(lines[end.saturating_sub(LOG_LINES)..end].iter().map(plain)).join("\n")
}
