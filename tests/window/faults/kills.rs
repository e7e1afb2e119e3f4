//! `kill -9` at random moments. `LECTERN_KILLS=200` makes it a long run, and `LECTERN_KILL_SEED`
//! picks other moments.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use lectern_tests::*;
use serde_json::Value;

use super::{ANSWER, echo};

const QUEUE: &str = "[aria-label='Queued messages']";
/// Enough that a kill can fall between the first and the last of an undo.
const FILES: u64 = 200;

#[tokio::test]
async fn a_kill_at_any_moment_loses_no_message_and_leaves_nothing_running() {
    let scratch = Scratch::new();
    let root = scratch.repository("app");
    let window = Window::open(&scratch, &[&root]).await;
    echo(&window, "first").await;
    let (random, kept) = (Random(number("LECTERN_KILL_SEED", 7)), vec!["echo: first".into()]);
    let mut trial = Trial { scratch: &scratch, window, root, random, kept, round: 0 };
    let (kills, mut cut_undos) = (number("LECTERN_KILLS", 4), 0);
    while trial.round < kills || cut_undos == 0 {
        assert!(trial.round < kills + 30, "no kill falls inside an undo");
        match trial.round % 3 {
            0 => trial.kill_a_turn().await,
            1 => cut_undos += u32::from(trial.kill_an_undo().await),
            _ => trial.kill_with_a_queue_and_a_draft().await,
        }
        trial.round += 1;
    }
    println!("{} kills, {cut_undos} of them inside an undo", trial.round);
}

struct Trial<'a> {
    scratch: &'a Scratch,
    window: Window<'a>,
    root: PathBuf,
    random: Random,
    /// The messages and finished answers that the window has shown.
    kept: Vec<String>,
    round: u64,
}

impl Trial<'_> {
    /// Streaming, snapshotting or approving.
    async fn kill_a_turn(&mut self) {
        self.begin_turn(None).await;
        self.kill_soon().await;
        self.relaunch().await;
    }

    async fn kill_with_a_queue_and_a_draft(&mut self) {
        let gate = Gate::new();
        let [queued, draft] = ["queued", "draft"].map(|word| format!("{word} {}.", self.round));
        self.begin_turn(Some(&gate)).await;
        self.window.send(&queued).await;
        self.window.wait_for((QUEUE, &*queued)).await;
        self.window.type_text(&draft).await;
        let is_saved = |json: String| json.contains(&draft) && !json.contains(&queued);
        self.window.wait("the draft", async || is_saved(self.scratch.saved_draft())).await;
        gate.open();
        self.kill_soon().await;
        self.relaunch().await;

        self.window.wait_for((COMPOSER, &*draft)).await;
        let went = self.blocks().await.iter().filter(|block| block["text"] == queued).count();
        assert!(went <= 1, "{queued}");
        self.window.wait_for_count((QUEUE, &*queued), 1 - went).await;
        if went == 0 {
            self.window.click_button("Remove from queue").await;
            self.window.wait_until_gone(QUEUE).await;
        }
    }

    /// Says whether the kill fell between the undo's first file and its last.
    async fn kill_an_undo(&mut self) -> bool {
        let (folder, round) = (self.root.join("many"), self.round);
        (0..FILES).for_each(|n| write(folder.join(format!("{n:03}")), format!("{round} {n}\n")));
        let before = contents(&folder);
        let rewrite = command("for file in many/*; do seq 300 >> $file; done");
        let (message, answer) = (format!("rewrite {round}."), format!("Rewrote {round}."));
        self.scratch.model.on(&message, [rewrite, say(&answer)]);
        self.send(message).await;
        self.window.wait_for((ANSWER, &*answer)).await;
        self.click_in_last_block("Undo turn").await;
        self.kept.push(answer);
        let (after, earlier) = (contents(&folder), self.undos().await.len());

        let engine = self.scratch.engine();
        self.window.wait_for(button("Confirm undo")).await;
        // The driver's click could return after the last file.
        self.window.script("document.querySelector('dialog .primary').click()").await;
        // Some kills come before the first file, and some just after the last.
        let moment = self.random.below(FILES * 3 / 2).checked_sub(FILES / 4);
        if let Some(name) = moment.map(|n| format!("{:03}", n.min(FILES - 1))) {
            let began = Instant::now();
            while fs::read(folder.join(&name)).unwrap() != before[&name] {
                assert!(began.elapsed().as_secs() < 45, "the undo never came to {name}");
            }
        }
        self.window.kill_with(engine).await;
        let cut = contents(&folder);
        let undone = before.iter().filter(|(name, old)| cut[*name] == **old).count();
        let untouched = after.iter().filter(|(name, new)| cut[*name] == **new).count();
        assert_eq!(undone + untouched, before.len(), "a file is half-written in round {round}");

        self.relaunch().await;
        if undone > 0 {
            let report = async || self.undos().await.into_iter().nth(earlier);
            let report = self.window.wait("the undo's block", report).await;
            assert!(
                report["count"] == FILES && (report["cut"] == true || untouched == 0),
                "{report}"
            );
        }
        if undone > 0 && untouched > 0 {
            self.click_in_last_block("Finish undo").await;
            self.window.click_button("Confirm undo").await;
            self.window.wait_until_gone("dialog").await;
        }
        assert!(contents(&folder) == if undone > 0 { before } else { after }, "in round {round}");
        undone > 0 && untouched > 0
    }

    async fn begin_turn(&mut self, gate: Option<&Gate>) {
        let steps = [
            say_paced("word ".repeat(200), 200),
            command("for n in $(seq 40); do echo $$ > file-$n; done"),
            escalated_command("true", "why"),
            say(format!("Finished {}.", self.round)),
        ];
        let message = format!("round {}.", self.round);
        self.scratch.model.on(&message, gate.map(hold).into_iter().chain(steps));
        self.send(message).await;
        let approve = "setInterval(() => [...document.querySelectorAll('button')]
            .find((button) => button.textContent.trim() === 'Approve')?.click(), 50)";
        self.window.script(approve).await;
    }

    /// A message is on disk once its draft has gone.
    async fn send(&mut self, message: String) {
        self.window.type_into(COMPOSER, "").await;
        self.window.press("Control+a").await;
        self.window.type_text(&message).await;
        let is_draft = || self.scratch.saved_draft().contains(&message);
        self.window.wait("the draft to be saved", async || is_draft()).await;
        self.window.press("Enter").await;
        self.window.wait("the draft to go", async || !is_draft()).await;
        self.window.wait_for(("[data-block=user]", &*message)).await;
        self.kept.push(message);
    }

    async fn kill_soon(&mut self) {
        // This pause is the test's input: it picks the moment.
        tokio::time::sleep(Duration::from_millis(self.random.below(2500))).await;
        if self.window.texts(button("Stop")).await.is_empty() {
            self.kept.push(format!("Finished {}.", self.round));
        }
        self.window.kill().await;
    }

    /// Checks that all is there, once, and that nothing shows as running.
    async fn relaunch(&mut self) {
        self.window.relaunch(&[]).await;
        self.window.wait_for("[data-block=user]").await;
        let (round, blocks) = (self.round, self.blocks().await);
        for running in
            [button("Stop"), button("Approve"), "[data-mark=running]".into(), ".banner".into()]
        {
            assert_eq!(self.window.texts(running).await, [""; 0], "in round {round}");
        }
        // A killed sandbox can leave an empty `.codex`, and the offer to trust that one waits.
        let is_running = |block: &&Value| {
            block["state"] == "running"
                || (block["state"] == "waiting" && block["content"]["kind"] != "notice")
        };
        assert_eq!(blocks.iter().find(is_running), None, "in round {round}");
        for text in &self.kept {
            let count = blocks.iter().filter(|block| block["text"] == *text).count();
            assert_eq!(count, 1, "{text:?} in round {round}: {:#}", Value::from(&blocks[..]));
        }
    }

    async fn click_in_last_block(&self, name: &str) {
        let last = "[...document.querySelectorAll('[data-block]')].at(-1)";
        let found = format!(
            "[...{last}.querySelectorAll('button:enabled')]
                .find((button) => button.textContent.trim() === '{name}')"
        );
        self.window.wait_until(&found).await;
        self.window.script(&format!("{found}.click()")).await;
    }

    async fn blocks(&self) -> Vec<Value> {
        let json = self.window.cli(&["export", "1", "--format=json"]).await.stdout;
        serde_json::from_slice::<Value>(&json).unwrap()["blocks"].as_array().unwrap().clone()
    }

    async fn undos(&self) -> Vec<Value> {
        let blocks = self.blocks().await;
        blocks.iter().filter_map(|block| block["content"].get("report").cloned()).collect()
    }
}

pub fn number(variable: &str, usual: u64) -> u64 {
    std::env::var(variable).map_or(usual, |given| given.parse().unwrap())
}

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: u64) -> u64 {
        let next = self.0.wrapping_mul(6_364_136_223_846_793_005);
        self.0 = next.wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) % limit
    }
}

fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = folder.read_dir().unwrap().map(Result::unwrap);
    files.map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path()).unwrap())).collect()
}
