//! What a programmer does in the soak, hour after hour.

use std::path::PathBuf;

use lectern_tests::{
    Scratch, Step, button, command, commit_all, edit_file, git, say_paced, texts, think, write,
};
use serde_json::{Value, json};

use crate::app::App;
use crate::rows::terminal;
use crate::usage;

const PROJECTS: [&str; 3] = ["app", "server", "site"];
const FILES: usize = 200;
const DELTAS_PER_SECOND: u32 = 500;
/// The line of each file under which the agent writes.
const HEADING: &str = "// The basket";

pub struct Day<'a> {
    pub app: App<'a>,
    scratch: &'a Scratch,
    projects: Vec<Project>,
    /// How many answers there have been, so that no two are alike.
    answers: usize,
    closed: Vec<Value>,
    deleted: Vec<Value>,
}

#[derive(Clone)]
struct Project {
    root: PathBuf,
    workspace: Value,
    /// The session that stays open all day.
    standing: Value,
}

impl<'a> Day<'a> {
    pub async fn begin(scratch: &'a Scratch) -> Self {
        terminal::set_prompt(scratch);
        let roots = PROJECTS.map(|name| scratch.repository(name));
        for root in &roots {
            for n in 0..FILES {
                let code = format!("const NUMBER: usize = {n};\n").repeat(40);
                write(root.join(format!("src/basket_{n}.rs")), format!("{HEADING}\n{code}"));
            }
            commit_all(root, "Add the baskets");
        }
        let (app, mut projects) = (App::lectern(scratch).await, Vec::new());
        for root in roots {
            let (workspace, standing) = app.add_workspace(&root).await;
            projects.push(Project { root, workspace, standing });
        }
        Self { app, scratch, projects, answers: 0, closed: Vec::new(), deleted: Vec::new() }
    }

    /// It ends as it began: with the same tabs, no pane and no terminal.
    pub async fn work_an_hour(&mut self) {
        self.ask_everywhere().await;
        for project in self.projects.clone() {
            self.task(&project).await;
            self.task_in_a_worktree(&project).await;
        }
    }

    /// Lectern's folder and the repositories, in MiB.
    pub fn disk(&self) -> f64 {
        let roots = self.projects.iter().map(|project| usage::disk(&project.root));
        usage::disk(&self.scratch.lectern_home()) + roots.sum::<f64>()
    }

    /// What is left of the deleted sessions and of their worktrees.
    pub fn remains(&self) -> Vec<String> {
        let sessions = self.scratch.lectern_home().join("data/store/sessions");
        let folders = self.deleted.iter().map(|id| sessions.join(id.to_string()));
        let mut all =
            Vec::from_iter(folders.filter(|it| it.exists()).map(|it| it.display().to_string()));
        for Project { root, .. } in &self.projects {
            let listed = git(root, &["worktree", "list"]) + &git(root, &["for-each-ref"]);
            let is_own = |line: &&str| line.ends_with("[main]") || line.ends_with("heads/main");
            all.extend(listed.lines().filter(|line| !is_own(line)).map(String::from));
        }
        all
    }

    pub async fn delete_every_session(&self) {
        for session in self.closed.iter().chain(self.projects.iter().map(|it| &it.standing)) {
            self.app.call("delete_session", json!({"session": session})).await;
        }
    }

    /// A turn in each workspace at once.
    async fn ask_everywhere(&mut self) {
        let ending = self.script("explain", [command("git log --oneline")]);
        for Project { standing, .. } in &self.projects {
            self.app.call("send", json!({"session": standing, "text": "explain"})).await;
        }
        for Project { standing, .. } in &self.projects {
            self.app.call("show_session", json!({"session": standing})).await;
            self.name(standing).await;
            self.app.answered(&ending).await;
        }
    }

    async fn task(&mut self, project: &Project) {
        let session = self.app.call("new_session", json!({"workspace": project.workspace})).await;
        self.name(&session).await;
        self.turn().await;
        self.review().await;
        self.app.undo_turn().await;
        for _ in 0..3 {
            self.turn().await;
        }
        self.preview().await;
        self.use_a_terminal().await;
        self.search().await;
        self.commit().await;
        self.app.call("close_session", json!({"session": session})).await;
        self.closed.push(session);
    }

    async fn task_in_a_worktree(&mut self, project: &Project) {
        let (workspace, branch) = (&project.workspace, format!("task-{}", self.answers));
        let plan = json!({"workspace": workspace, "branch": branch, "base": "main", "setup": ""});
        let session = self.app.call("new_worktree_session", plan).await;
        self.name(&session).await;
        self.turn().await;
        let (app, it) = (&self.app, json!({"session": session}));
        app.wait_for(button("Undo turn")).await;
        let mut landing = json!({"session": session, "transfer": "oneCommit"});
        app.call("preview_transfer", landing.clone()).await;
        landing["message"] = json!(branch);
        app.call("confirm_transfer", landing).await;
        assert_eq!(git(&project.root, &["log", "-1", "--format=%s"]).trim(), branch);
        let named = app.call("worktree_leftovers", it.clone()).await;
        app.call("remove_worktree", json!({"session": session, "named": named})).await;
        app.call("delete_session", it).await;
        self.deleted.push(session);
    }

    /// Returns once the session is on show.
    async fn name(&self, session: &Value) {
        let title = format!("Session {session}.");
        self.app.call("rename_session", json!({"session": session, "title": title})).await;
        self.app.wait_for(("[role=tab][aria-selected=true]", &*title)).await;
    }

    async fn turn(&mut self) {
        let (file, n) = (format!("src/basket_{}.rs", self.answers % FILES), self.answers);
        let steps = [
            think("**Looking for the cause**\n\nThe total is rounded twice."),
            command(format!("git status --short; grep -n NUMBER {file}")),
            edit_file(&file, HEADING, &format!("{HEADING}\nconst FIX_{n}: bool = true;")),
        ];
        let ending = self.script("go on", steps);
        self.app.send("go on").await;
        self.app.answered(&ending).await;
    }

    /// Has the model take `steps` and then stream an answer, whose last words it gives.
    fn script(&mut self, message: &str, steps: impl IntoIterator<Item = Step>) -> String {
        self.answers += 1;
        let ending = format!("End of answer {}.", self.answers);
        let answer = say_paced(texts::mixed(2000) + &ending, DELTAS_PER_SECOND);
        self.scratch.model.on(message, steps.into_iter().chain([answer]));
        ending
    }

    async fn review(&self) {
        self.app.click_button("Review").await;
        self.app.wait_for(("[aria-label=Diffs] [data-row]", "FIX_")).await;
        self.close_the_pane().await;
    }

    async fn preview(&self) {
        // The answer's last, since only text in view gets its links.
        self.app.click(("[data-block=assistant] [data-file-link]", "basket_4.rs")).await;
        self.app.wait_for(("[aria-label='File preview']", "usize = 4;")).await;
        self.close_the_pane().await;
    }

    async fn close_the_pane(&self) {
        self.app.press("Control+Alt+b").await;
        self.app.wait_until_gone("[aria-label='Side pane']").await;
    }

    async fn use_a_terminal(&self) {
        terminal::open(&self.app).await;
        self.app.type_text("seq 2000; echo end $((6 * 7))").await;
        self.app.press("Enter").await;
        self.app.wait_for((".xterm-rows", "end 42")).await;
        self.app.click_button("Close terminal").await;
        self.app.wait_until_gone("[aria-label=Terminal]").await;
    }

    async fn search(&self) {
        const FIELD: &str = "[aria-label='Search for']";
        self.app.press("Control+Shift+f").await;
        self.app.type_into(FIELD, "").await;
        self.app.press("Control+a").await;
        self.app.type_text("delivery").await;
        self.app.wait_for(("#search-results [role=option]", "delivery")).await;
        self.app.press("Escape").await;
        self.app.wait_until_gone(FIELD).await;
    }

    async fn commit(&self) {
        let subject = format!("fix {}", self.answers);
        self.app.press("Control+Shift+g").await;
        self.app.type_into("textarea[aria-label='Commit message']", &subject).await;
        self.app.click_button("Commit").await;
        self.app.wait_for(("[aria-label='Latest commit']", &*subject)).await;
        self.app.wait_until_gone("dialog").await;
    }
}
