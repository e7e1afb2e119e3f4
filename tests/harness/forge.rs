//! A stand-in for GitHub, for the real `gh`: a bare repository, and as much of the API as Lectern
//! uses. It listens on a Unix socket, through which `gh` sends everything, whatever the host.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use serde_json::{Value, json};

use crate::{Scratch, git, write};

const HOST: &str = "forge.test";
const REPOSITORY: &str = "acme/app";
const SOCKET: &str = "gh/socket";

/// Keeps a scratch's `gh` off the network, whether or not a forge is started.
pub(crate) fn confine_gh(root: &Path) {
    let socket = json!(root.join(SOCKET));
    write(root.join("gh/config.yml"), format!("version: \"1\"\nhttp_unix_socket: {socket}\n"));
}

/// `https://forge.test/acme/app`, whose default branch is `main`.
pub struct Forge {
    /// Where pushes arrive.
    pub bare: PathBuf,
    socket: PathBuf,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    bare: PathBuf,
    parent: Option<String>,
    pulls: Vec<Value>,
    /// Each with its log.
    checks: Vec<(Value, String)>,
    threads: Vec<Value>,
    /// A request whose path has this text fails.
    failing: Option<String>,
    requests: Vec<String>,
    stopped: bool,
}

impl Forge {
    /// Makes it the `origin` of `repository`, pushes `main` there, and signs `gh` in.
    pub fn start(scratch: &Scratch, repository: &Path) -> Self {
        let (root, url) = (scratch.root(), format!("https://{HOST}/{REPOSITORY}.git"));
        let bare = root.join("forge.git");
        git(root, &["init", "--bare", "--initial-branch=main", "forge.git"]);
        git(repository, &["config", &format!("url.{}.insteadOf", bare.display()), &url]);
        git(repository, &["remote", "add", "origin", &url]);
        git(repository, &["push", "--set-upstream", "origin", "main"]);
        write(root.join("gh/hosts.yml"), format!("{HOST}:\n  user: me\n  oauth_token: made-up\n"));

        let socket = root.join(SOCKET);
        let listener = UnixListener::bind(&socket).unwrap();
        let state = Arc::new(Mutex::new(State { bare: bare.clone(), ..State::default() }));
        let served = state.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                if served.lock().unwrap().stopped {
                    break;
                }
                let state = served.clone();
                thread::spawn(move || serve(stream, &state));
            }
        });
        Self { bare, socket, state }
    }

    /// Makes it a fork of this repository, such as "upstream/app".
    pub fn fork_of(&self, parent: &str) {
        self.state().parent = Some(parent.to_owned());
    }

    /// As GitHub gives them, the oldest first.
    pub fn pull_requests(&self) -> Vec<Value> {
        self.state().pulls.clone()
    }

    pub fn edit_pull_requests(&self, edit: impl FnOnce(&mut Vec<Value>)) {
        edit(&mut self.state().pulls);
    }

    /// Adds or replaces a job of every commit. `outcome` is "in_progress", or a conclusion such as
    /// "success" or "failure".
    pub fn check(&self, name: &str, outcome: &str, log: &str) {
        let checks = &mut self.state().checks;
        let at = checks.iter().position(|(check, _)| check["name"] == name).unwrap_or(checks.len());
        let conclusion = (outcome != "in_progress").then_some(outcome);
        let check = json!({
            "id": at, "name": name, "conclusion": conclusion,
            "status": if conclusion.is_some() { "completed" } else { outcome },
            "html_url": format!("https://{HOST}/{REPOSITORY}/runs/{at}"),
            "app": {"slug": "github-actions"}, "output": {"title": null, "summary": null},
        });
        let replaced = at..checks.len().min(at + 1);
        checks.splice(replaced, [(check, log.to_owned())]);
    }

    /// Starts a review thread on every pull request.
    pub fn comment(&self, path: &str, line: u32, text: &str, is_resolved: bool) {
        let comments = json!({"nodes": [{"body": text, "author": {"login": "reviewer"}}]});
        let thread =
            json!({"isResolved": is_resolved, "path": path, "line": line, "comments": comments});
        self.state().threads.push(thread);
    }

    /// Answers 502 wherever the path has this text, until it is given nothing.
    pub fn fail(&self, path: Option<&str>) {
        self.state().failing = path.map(str::to_owned);
    }

    /// Each as "GET repos/acme/app".
    pub fn requests(&self) -> Vec<String> {
        self.state().requests.clone()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

impl Drop for Forge {
    fn drop(&mut self) {
        self.state().stopped = true;
        // Wakes the thread that accepts.
        drop(UnixStream::connect(&self.socket));
    }
}

impl State {
    /// A string stands for plain text.
    fn answer(&mut self, method: &str, target: &str, body: &Value) -> (u16, Value) {
        self.requests.push(format!("{method} {target}"));
        if self.failing.as_ref().is_some_and(|failing| target.contains(failing)) {
            return (502, json!({"message": "Server Error"}));
        }
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let parts: Vec<_> = path.split('/').collect();
        let name = parts.get(1..3).unwrap_or_default().join("/");
        let repository = |name: &str| json!({"full_name": name, "default_branch": "main"});
        let found = match (method, &parts[..]) {
            ("GET", ["repos", _, _]) if name == REPOSITORY => {
                let mut own = repository(REPOSITORY);
                own["parent"] = self.parent.as_deref().map(repository).into();
                own
            }
            ("GET", ["repos", _, _, "pulls"]) => self.list(&name, query),
            ("POST", ["repos", _, _, "pulls"]) => return self.create(&name, body),
            ("GET", ["repos", _, _, "commits", _, "check-runs"]) => {
                json!({"check_runs": Vec::from_iter(self.checks.iter().map(|it| &it.0))})
            }
            ("GET", ["repos", _, _, "commits", _, "status"]) => {
                json!({"state": "pending", "statuses": []})
            }
            ("GET", ["repos", _, _, "actions", "jobs", id, "logs"]) => {
                let lines = self.checks[id.parse::<usize>().unwrap()].1.lines();
                lines
                    .map(|line| format!("2026-01-01T10:00:00.0000000Z {line}\n"))
                    .collect::<String>()
                    .into()
            }
            ("POST", ["graphql"]) => {
                let threads = json!({"nodes": self.threads, "pageInfo": {"hasNextPage": false}});
                let pull = json!({"latestReviews": {"nodes": []}, "reviewThreads": threads});
                json!({"data": {"repository": {"pullRequest": pull}}})
            }
            _ => return (404, json!({"message": "Not Found"})),
        };
        (200, found)
    }

    /// The latest first. An open one follows its branch.
    fn list(&mut self, base: &str, query: &str) -> Value {
        let head = query.split('&').find_map(|it| it.strip_prefix("head=")).unwrap();
        let head = head.replace("%3A", ":").replace("%23", "#");
        for pull in self.pulls.iter_mut().filter(|it| it["state"] == "open") {
            pull["head"]["sha"] = tip(&self.bare, pull["head"]["ref"].as_str().unwrap()).into();
        }
        let is_wanted =
            |it: &&Value| it["head"]["label"] == head && it["base"]["repo"]["full_name"] == base;
        self.pulls.iter().rev().filter(is_wanted).cloned().collect()
    }

    fn create(&mut self, base: &str, asked: &Value) -> (u16, Value) {
        let refuse = |error| (422, json!({"message": "Validation Failed", "errors": [error]}));
        let label = asked["head"].as_str().unwrap();
        let branch = label.split_once(':').unwrap().1;
        let commit = tip(&self.bare, branch);
        if commit.is_empty() {
            return refuse(json!({"resource": "PullRequest", "field": "head", "code": "invalid"}));
        }
        let is_same = |it: &Value| {
            it["state"] == "open"
                && it["head"]["repo"]["full_name"] == REPOSITORY
                && it["head"]["ref"] == branch
        };
        if self.pulls.iter().any(is_same) {
            let message = format!("A pull request already exists for {label}.");
            return refuse(
                json!({"resource": "PullRequest", "code": "custom", "message": message}),
            );
        }
        let number = self.pulls.len() + 1;
        let pull = json!({
            "number": number, "title": asked["title"], "body": asked["body"], "draft": asked["draft"],
            "state": "open", "merged_at": null, "html_url": format!("https://{HOST}/{base}/pull/{number}"),
            "head": {"label": label, "ref": branch, "sha": commit, "repo": {"full_name": REPOSITORY}},
            "base": {"ref": asked["base"], "sha": tip(&self.bare, "main"), "repo": {"full_name": base}},
        });
        self.pulls.push(pull.clone());
        (201, pull)
    }
}

/// Empty if there is no such branch.
fn tip(bare: &Path, branch: &str) -> String {
    git(bare, &["for-each-ref", "--format=%(objectname)", &format!("refs/heads/{branch}")])
        .trim()
        .into()
}

/// One request a connection.
fn serve(mut stream: UnixStream, state: &Mutex<State>) -> io::Result<()> {
    let mut reader = BufReader::new(stream.try_clone()?);
    let head = (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let head: Vec<_> = head.collect();
    let length = head.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    match head.iter().any(|line| line == "Transfer-Encoding: chunked") {
        true => body = read_chunks(&mut reader)?,
        false => reader.read_exact(&mut body)?,
    }
    let mut words = head.first().ok_or(io::ErrorKind::UnexpectedEof)?.split(' ');
    let (method, target) = (words.next().unwrap(), words.next().unwrap());
    let target = target.trim_start_matches("/api/v3/").trim_start_matches("/api/");
    let body = serde_json::from_slice(&body).unwrap_or_default();
    let (status, answer) = state.lock().unwrap().answer(method, target, &body);
    let (kind, answer) = match answer {
        Value::String(text) => ("text/plain", text),
        json => ("application/json", json.to_string()),
    };
    write!(
        stream,
        "HTTP/1.1 {status} \r\ncontent-type: {kind}\r\nconnection: close\r\n\r\n{answer}"
    )
}

fn read_chunks(reader: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut body = Vec::new();
    loop {
        let mut size = String::new();
        reader.read_line(&mut size)?;
        let size = usize::from_str_radix(size.trim(), 16).map_err(io::Error::other)?;
        let mut chunk = vec![0; size + "\r\n".len()];
        reader.read_exact(&mut chunk)?;
        body.extend(&chunk[..size]);
        if size == 0 {
            return Ok(body);
        }
    }
}
