//! One run of ssh, from its start until the host's engine is at the other end.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use lectern_config::blocking;
use lectern_git::Askpass;
use lectern_model::{Code, Error, Result};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout};
use tokio::time::{Instant, sleep, timeout};

use super::address::Address;
use super::client::{Client, Group};
use super::control::Control;
use super::failure::{self, Complaints};
use super::far::{self, Missing, Report};
use super::questions::Questions;
use crate::screen::SshAsks;

/// For ssh to get on, after its start or an answer. `ConnectTimeout` will not do, as it runs on
/// while the user types a jump host's password.
const PATIENCE: Duration = Duration::from_secs(45);
/// For the host to take and start a copy, once the last of it is on its way.
const INSTALL_PATIENCE: Duration = Duration::from_secs(300);
const PROMPT_POLL: Duration = Duration::from_millis(50);
const PROFILE_BYTES: u64 = 1 << 20;
const OPTIONS: [&str; 3] =
    ["-oSessionType=default", "-oExitOnForwardFailure=no", "-oServerAliveInterval=15"];

pub type Streams = (BufReader<ChildStdout>, ChildStdin);

/// Connects, and offers the host `program` if it needs one.
pub async fn dial(
    client: &Client,
    group: &Group,
    control: &Control,
    questions: &Questions,
    program: &Path,
) -> Result<Streams> {
    let folder = client.folder.clone();
    let askpass = blocking(move || Ok(Askpass::new(&folder)?)).await?;
    let mut command = client.command(&[&OPTIONS[..], &control.to_connect()].concat());
    command.arg(far::command_line()).envs(askpass.variables());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut ssh = group.start(command)?;
    let pipes = (ssh.stdin.take(), ssh.stdout.take(), ssh.stderr.take());
    let (Some(input), Some(output), Some(errors)) = pipes else {
        return Err(Code::Internal.because("ssh was started without its pipes."));
    };
    let complaints = Complaints::collect(errors);
    let mut talk = Talk {
        address: &client.address,
        questions,
        complaints: &complaints,
        streams: (BufReader::new(output), input),
    };
    tokio::select! {
        joined = talk.join(&askpass, program) => joined?,
        error = ending(&mut ssh, &client.address, &complaints) => return Err(error),
    }
    let (address, streams) = (client.address.clone(), talk.streams);
    tokio::spawn(async move {
        let ended = ending(&mut ssh, &address, &complaints).await;
        tracing::info!(%ended, "ssh has ended");
    });
    Ok(streams)
}

async fn ending(ssh: &mut Child, address: &Address, complaints: &Complaints) -> Error {
    let status = ssh.wait().await.ok().and_then(|status| status.code());
    failure::ended(address, status, &complaints.all().await)
}

/// Where a pipe breaks it waits, since ssh is then ending and will tell why.
struct Talk<'a> {
    address: &'a Address,
    questions: &'a Questions,
    complaints: &'a Complaints,
    streams: Streams,
}

impl Talk<'_> {
    async fn join(&mut self, askpass: &Askpass, program: &Path) -> Result<()> {
        let report = tokio::select! {
            report = next_report(&mut self.streams.0, self.address) => Some(report?),
            outcome = relay_prompts(askpass, self.questions, self.address) => outcome.map(|()| None)?,
        };
        match report {
            Some(Report::Ready) => Ok(()),
            Some(Report::Missing(missing)) => self.install(missing, program).await,
            None => Err(silence(self.address, self.complaints).await),
        }
    }

    async fn install(&mut self, missing: Missing, program: &Path) -> Result<()> {
        let (address, (output, input)) = (self.address, &mut self.streams);
        missing.check(address, program)?;
        let offer =
            self.questions.ask(address, SshAsks::Install { is_update: missing.is_update() });
        offer.await.ok_or_else(|| missing.refusal(address, ""))?;
        let bytes = tokio::fs::read(program).await.map_err(|error| {
            missing
                .refusal(address, &format!(", and {} cannot be read: {error}", program.display()))
        })?;
        let size = format!("{}\n", bytes.len());
        if input.write_all(size.as_bytes()).await.is_err() || input.write_all(&bytes).await.is_err()
        {
            return std::future::pending().await;
        }
        match timeout(INSTALL_PATIENCE, next_report(output, address)).await {
            Ok(Ok(Report::Ready)) => Ok(()),
            Ok(Ok(Report::Missing(_))) => Err(missing.refusal(address, "")),
            Ok(Err(error)) => Err(error),
            Err(_) => Err(silence(address, self.complaints).await),
        }
    }
}

/// Passes over whatever the shell's profile prints.
async fn next_report(output: &mut BufReader<ChildStdout>, address: &Address) -> Result<Report> {
    let (mut output, mut line) = (output.take(PROFILE_BYTES), Vec::new());
    while let Ok(1..) = output.read_until(b'\n', &mut line).await {
        if let Some(report) = Report::read(&String::from_utf8_lossy(&line)) {
            return Ok(report);
        }
        line.clear();
    }
    if output.limit() > 0 {
        return std::future::pending().await;
    }
    Err(Code::ExecFailed.because(format!(
        "The shell's profile on {address} prints more than 1 MiB. Have it print only in an interactive shell, and retry."
    )))
}

/// Returns once ssh has asked nothing for too long.
async fn relay_prompts(askpass: &Askpass, questions: &Questions, address: &Address) -> Result<()> {
    let mut deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        let Some(prompt) = askpass.prompt()? else {
            sleep(PROMPT_POLL).await;
            continue;
        };
        let answer = questions.ask(address, SshAsks::Prompt { prompt }).await.ok_or_else(|| {
            Code::Cancelled
                .because(format!("The login to {address} was cancelled. Retry to log in."))
        })?;
        askpass.answer(&answer)?;
        deadline = Instant::now() + PATIENCE;
    }
    Ok(())
}

async fn silence(address: &Address, complaints: &Complaints) -> Error {
    let said = complaints.all().await;
    Code::Offline.because(failure::quoting(format!("{address} does not answer."), &said, 3))
}
