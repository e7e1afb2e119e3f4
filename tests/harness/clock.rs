//! `lectern-host serve` on a wall clock that the test sets, by way of libfaketime.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::time::UNIX_EPOCH;

use serde_json::Value;

use crate::processes::{end_marked_with, marked_with};
use crate::{Scratch, eventually, signal, write, write_program};

/// The engine's timers keep real time, as they do when a machine sleeps or its clock is set.
pub struct Clock<'a> {
    scratch: &'a Scratch,
    servers: Vec<Child>,
}

impl<'a> Clock<'a> {
    /// Times are in seconds since the Unix epoch. It goes on from each that it is set to.
    pub fn at(scratch: &'a Scratch, time: u64) -> Self {
        // The library cannot start in Codex's sandbox, so Codex and its commands go without.
        let codex = scratch.root().join("codex-in-real-time");
        let command = scratch.version.command();
        write_program(&codex, &format!("#!/bin/sh\nexec env -u LD_PRELOAD '{command}' \"$@\"\n"));
        scratch.set("backend_command", codex.to_string_lossy());
        let clock = Self { scratch, servers: Vec::new() };
        clock.set(time);
        clock
    }

    pub fn set(&self, time: u64) {
        let ahead = time as i64 - UNIX_EPOCH.elapsed().unwrap().as_secs() as i64;
        // In one step, since the engine reads it at any moment.
        let new = self.file().with_extension("new");
        write(&new, format!("{ahead:+}\n"));
        fs::rename(new, self.file()).unwrap();
    }

    /// Returns once it takes clients.
    pub async fn serve(&mut self) {
        let log = self.scratch.root().join("serve.log");
        let mut serve = self.scratch.host(&["serve"]);
        serve.env("LD_PRELOAD", library()).env("FAKETIME_TIMESTAMP_FILE", self.file());
        serve.env("FAKETIME_ONLY_CMDS", "lectern-host");
        serve.envs(
            ["FAKETIME_NO_CACHE", "FAKETIME_DONT_FAKE_MONOTONIC", "NO_FAKE_STAT"]
                .map(|it| (it, "1")),
        );
        serve.stdin(Stdio::null()).stderr(File::create(&log).unwrap());
        self.servers.push(serve.spawn().unwrap());
        let own = format!("Serving {}", self.scratch.lectern_home().display());
        eventually("serve to start", async || {
            let said = fs::read_to_string(&log).unwrap();
            if said.contains(&own) { Ok(()) } else { Err(said) }
        })
        .await;
    }

    /// Ends the engine with a signal, and waits until its Codex has gone too.
    pub async fn end(&mut self, name: &str) {
        let server = self.servers.last_mut().expect("an engine was served");
        signal(server.id(), name);
        eventually("the engine to end", async || server.try_wait().unwrap()).await;
        eventually("Codex to end", async || self.scratch.processes("app-server").is_empty()).await;
    }

    fn file(&self) -> PathBuf {
        self.scratch.root().join("faketime")
    }
}

impl Drop for Clock<'_> {
    fn drop(&mut self) {
        let others = marked_with(&self.file()).into_iter().map(|process| process.pid);
        let pids = Vec::from_iter(others.chain(self.servers.iter().map(Child::id)));
        // All of them first, since one that starts after the removal makes files of its own.
        end_marked_with(&self.file());
        for server in &mut self.servers {
            server.kill().and_then(|()| server.wait()).unwrap();
        }
        // libfaketime removes these only in a process that exits by itself.
        for pid in pids {
            for name in ["faketime_shm", "sem.faketime_sem"] {
                fs::remove_file(format!("/dev/shm/{name}_{pid}")).ok();
            }
        }
    }
}

impl Scratch {
    /// What `schedule list --json` prints. An engine that is asked also looks at its clock.
    pub async fn schedules(&self) -> Value {
        let mut list = tokio::process::Command::from(self.host(&["schedule", "list", "--json"]));
        let output = list.output().await.unwrap();
        assert!(output.status.success(), "{output:?}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Waits for the first schedule to have no run going and this many entries in its history.
    pub async fn schedule_after(&self, entries: usize) -> Value {
        eventually(&format!("{entries} entries"), async || {
            let schedule = self.schedules().await[0].take();
            let is_there = schedule["runs"].as_array().is_some_and(|it| it.len() == entries);
            if is_there && schedule["running"] == false { Ok(schedule) } else { Err(schedule) }
        })
        .await
    }
}

fn library() -> PathBuf {
    let debian = format!("/usr/lib/{}-linux-gnu", std::env::consts::ARCH);
    let folders = [&*debian, "/usr/lib64", "/usr/lib"].map(Path::new);
    let mut paths = folders.into_iter().map(|it| it.join("faketime/libfaketimeMT.so.1"));
    paths.find(|path| path.is_file()).expect("libfaketime is missing: run scripts/setup")
}
