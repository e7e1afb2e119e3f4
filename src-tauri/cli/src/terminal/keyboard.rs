//! Reads the user's answers, in a way that can be given up at any time.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Write, stderr, stdin};
use std::os::fd::AsFd;
use std::sync::Arc;

use lectern_model::{Code, Result};
use nix::sys::termios::{self, FlushArg, LocalFlags, SetArg, Termios};
use tokio::task::JoinHandle;

use super::say;

pub struct Keyboard {
    terminal: Arc<File>,
    /// A read cannot be cancelled, so one that was given up serves the next question.
    reading: Option<JoinHandle<io::Result<String>>>,
}

/// A question that is on the screen. Dropping it leaves the terminal as it was found.
struct Prompt {
    terminal: Arc<File>,
    modes: Termios,
    is_line_ended: bool,
}

impl Keyboard {
    /// Nothing unless somebody can both see a question and answer it. Where standard input has
    /// been used for something else, the process's own terminal is asked.
    pub fn find(is_input_used: bool) -> Option<Self> {
        let terminal = match stdin().is_terminal() {
            _ if !stderr().is_terminal() => None,
            true => stdin().as_fd().try_clone_to_owned().ok().map(File::from),
            false if is_input_used => File::open("/dev/tty").ok(),
            false => None,
        };
        Some(Self { terminal: terminal?.into(), reading: None })
    }

    /// Gives nothing for Ctrl+D.
    pub async fn ask(&mut self, prompt: &str, is_secret: bool) -> Result<Option<String>> {
        self.read_line(prompt, is_secret).await.map_err(|error| {
            Code::Internal.because(format!("Cannot read the terminal: {error}. Run it again."))
        })
    }

    async fn read_line(&mut self, text: &str, is_secret: bool) -> io::Result<Option<String>> {
        let terminal = self.terminal.clone();
        let modes = termios::tcgetattr(&terminal)?;
        let mut prompt = Prompt { terminal: terminal.clone(), modes, is_line_ended: false };
        if is_secret {
            let mut quiet = prompt.modes.clone();
            quiet.local_flags.remove(LocalFlags::ECHO);
            termios::tcsetattr(&terminal, SetArg::TCSANOW, &quiet)?;
        }
        // What was typed before the question is no answer to it.
        termios::tcflush(&terminal, FlushArg::TCIFLUSH)?;
        self.reading.take_if(|reading| reading.is_finished());
        write!(stderr(), "{text} ")?;
        let reading = self.reading.get_or_insert_with(|| {
            tokio::task::spawn_blocking(move || {
                let mut line = Vec::new();
                BufReader::new(&*terminal).read_until(b'\n', &mut line)?;
                Ok(String::from_utf8_lossy(&line).into_owned())
            })
        });
        let line = reading.await;
        self.reading = None;
        let line = line??.strip_suffix('\n').map(str::to_owned);
        prompt.is_line_ended = line.is_some() && !is_secret;
        Ok(line)
    }
}

impl Drop for Prompt {
    fn drop(&mut self) {
        // It fails only on a terminal that has gone.
        termios::tcsetattr(&self.terminal, SetArg::TCSANOW, &self.modes).ok();
        if !self.is_line_ended {
            say("");
        }
    }
}
