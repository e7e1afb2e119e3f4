//! The manual's pictures, taken in the real window. `scripts/screenshots` runs this.

use std::path::Path;
use std::process::Command;

use lectern_model::Result;
use lectern_tests::*;

use crate::day::{self, attempts};

const ROW: &str = "[role=tree][aria-label=Sessions] [role=treeitem]";
const TAB: &str = "[aria-label='Open sessions'] [role=tab]";
const DIFF_ROW: &str = "[aria-label=Diffs] [data-row]";

/// Saves them all in `album`. The workspaces are made in `projects`, whose path the pictures show.
pub async fn take(projects: &Path, album: &Path) -> Result<()> {
    of_the_day(projects, album).await?;
    of_attempts(album).await;
    Ok(())
}

async fn of_the_day(projects: &Path, album: &Path) -> Result<()> {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    std::os::unix::fs::symlink(projects, scratch.root().join("projects")).unwrap();
    let shop = day::stage(&scratch, &day::WHOLE).await?;
    let remote = Remote::start(&scratch).await;
    let camera =
        Camera { window: Window::open(&scratch, &[&shop]).await, scratch: &scratch, album };
    for title in ["round tax", "unitCents", "uncommitted", "gift cards"] {
        camera.go_to(TAB, title).await;
        camera.window.press("Control+w").await;
        camera.window.wait_until_gone((TAB, title)).await;
    }
    camera.begin_remote_turn(&remote, &gate).await;
    camera.whole_window().await;
    camera.review().await;
    camera.undo().await;
    camera.landing().await;
    camera.approval().await;
    camera.lost_host(&remote).await;
    camera.schedules(&shop).await;
    Ok(())
}

async fn of_attempts(album: &Path) {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let shop = attempts::stage(&scratch, &gate);
    gate.open();
    let camera =
        Camera { window: Window::open(&scratch, &[&shop]).await, scratch: &scratch, album };
    let window = &camera.window;
    window.type_into(COMPOSER, attempts::TASK).await;
    window.click_button("Attempts…").await;
    for (number, model) in (1..).zip(attempts::MODELS).skip(1) {
        let picker = format!("[aria-label='Attempt {number}'] button");
        window.click(&*format!("{picker}[aria-label^=Model]")).await;
        window.type_into("[aria-label='Model to use']", model).await;
        window.press("Enter").await;
        window.wait_for(&*format!("{picker}[aria-label='Model: {model}']")).await;
    }
    // "A" for "A command".
    window.type_into("select[name=check]", "A").await;
    window.type_into("input[name=checkLine]", "node --test").await;
    window.click_button("Start 3 attempts").await;
    window.wait_for_count(("tr[data-attempt]", "Check passed"), 2).await;
    window.wait_for(("tr[data-attempt]", "Check failed")).await;
    window.wait_for((DIFF_ROW, "postageFor")).await;
    camera.shoot("attempts", "[aria-label='Side pane']").await;
}

struct Camera<'a> {
    window: Window<'a>,
    scratch: &'a Scratch,
    album: &'a Path,
}

impl Camera<'_> {
    /// Its turn waits at `gate`.
    async fn begin_remote_turn(&self, remote: &Remote, gate: &Gate) {
        const TASK: &str = "Speed up the list of orders";
        let orders = self.scratch.repository("orders");
        write(orders.join("list.sql"), "SELECT * FROM orders ORDER BY placed DESC LIMIT 50;\n");
        commit_all(&orders, "List the orders");
        let steps = [
            think("**Finding the query**"),
            together([command("ls"), command("cat list.sql")]),
            remark("The list sorts every order by its date, and no index covers that column."),
            add_file("migrations/0042.sql", "CREATE INDEX by_date ON orders (placed DESC);"),
            remark("I have added one. Next I'll time the query with it, and without."),
            hold(gate),
        ];
        self.scratch.model.on(TASK, steps);
        assert!(self.window.cli(&[&remote.url(&orders)]).await.status.success());
        self.window.wait_for_text("in orders on build-box").await;
        self.window.send(TASK).await;
        self.window.wait_for_text("time the query").await;
    }

    async fn whole_window(&self) {
        self.window.resize(1440, 820).await;
        self.go_to(ROW, "Find out why").await;
        self.window.click_button("Review").await;
        self.window.wait_for((DIFF_ROW, "netAt")).await;
        self.window.press("Control+l").await;
        self.shoot("window", "body").await;
    }

    async fn review(&self) {
        let window = &self.window;
        window.resize(1120, 720).await;
        window.press("Control+Shift+m").await;
        window.click((DIFF_ROW, "netAt(rate) * share")).await;
        window.press("c").await;
        window.wait_for("[aria-label=Diffs] textarea:focus").await;
        window.type_text("Say in a comment why this rounds only once.").await;
        window.press("Enter").await;
        window.wait_for(button("Edit comment")).await;
        self.shoot("review", "[aria-label='Side pane']").await;
        window.click_button("Back to the conversation").await;
        window.press("Control+Alt+b").await;
    }

    async fn undo(&self) {
        self.window.click_button("Undo turn").await;
        self.window.wait_for(button("Confirm undo")).await;
        self.shoot_dialog("undo").await;
    }

    async fn landing(&self) {
        self.go_to(ROW, "free shipping").await;
        self.window.click_button("Apply to workspace").await;
        self.window.wait_for(("dialog [aria-label=Diff]", "goods")).await;
        self.shoot_dialog("landing").await;
    }

    async fn approval(&self) {
        const TASK: &str = "Run the tests, and tag the release if they pass";
        let steps = [
            think("**Checking the release**"),
            together([command("cat README.md"), command("ls test")]),
            command("node --test"),
            remark("All four tests pass, so I'll tag this commit."),
            escalated_command("git tag v1.4.0", "The sandbox does not let me write in .git."),
        ];
        self.scratch.model.on(TASK, steps);
        self.window.resize(1120, 680).await;
        self.window.press("Control+n").await;
        self.window.wait_until_gone("[data-block=user]").await;
        self.window.send(TASK).await;
        self.window.wait_for(button("Approve")).await;
        self.shoot("approval", "body").await;
        self.window.click_button("Decline").await;
        self.window.wait_until_gone(button("Stop")).await;
    }

    async fn lost_host(&self, remote: &Remote) {
        self.go_to(ROW, "list of orders").await;
        self.window.wait_for_text("time the query").await;
        remote.refuse(true);
        remote.kill_ssh();
        self.window.wait_for(("section[aria-label=Connection]", "Offline")).await;
        self.window.send("Then do the same for the list of refunds").await;
        self.window.wait_for("[aria-label='Unsent messages'] li").await;
        self.shoot("remote", "body").await;
    }

    async fn schedules(&self, shop: &Path) {
        const PROMPT: &str = "Bring the README up to date with the code";
        let edit = edit_file("README.md", "# Shop", "# The tea shop");
        self.scratch.model.on(PROMPT, [edit, answer("Only its title was out of date.")]);
        let schedule = |args: &[&str]| {
            let mut command = self.scratch.host(&[&["schedule"][..], args].concat());
            assert!(command.current_dir(shop).output().unwrap().status.success(), "{args:?}");
        };
        let add = ["add", "--zone", "Europe/Paris", "--check", "node --test", "--cron"];
        schedule(&[&add[..], &["0 2 * * MON-FRI", PROMPT]].concat());
        schedule(&[&add[..], &["0 6 * * MON", "Update the dependencies"]].concat());
        schedule(&["run", "1"]);
        self.scratch.set("theme", "dark");
        self.window.wait_for(":root[data-theme=dark]").await;
        self.window.context_click((ROW, "shop")).await;
        self.window.click_button("Schedules…").await;
        self.window.wait_for(("[aria-label=History]", "Made changes")).await;
        self.shoot_dialog("schedules").await;
    }

    /// Shows the session whose tab or row has `title`.
    async fn go_to(&self, place: &str, title: &str) {
        self.window.click((place, title)).await;
        self.window.wait_for((&*format!("{TAB}[aria-selected=true]"), title)).await;
    }

    async fn shoot_dialog(&self, name: &str) {
        self.shoot(name, "dialog").await;
        self.window.press("Escape").await;
        self.window.wait_until_gone("dialog").await;
    }

    /// Saves a picture of the first match of `selector`, once that has stopped changing.
    async fn shoot(&self, name: &str, selector: &str) {
        let look = format!(
            "const element = document.querySelector({selector:?});
            let text;
            while (text !== element.innerText.replace(/\\d/g, '')) {{
              text = element.innerText.replace(/\\d/g, '');
              await new Promise((done) => setTimeout(done, 700));
            }}
            const {{ width, height, x, y }} = element.getBoundingClientRect();
            return [element.innerText, `${{width}}x${{height}}+${{x}}+${{y}}`]"
        );
        let seen = self.window.script(&look).await;
        let [text, area] = [0, 1].map(|index| seen[index].as_str().unwrap());
        let scratches = self.scratch.root().parent().unwrap().to_str().unwrap();
        assert!(!text.contains(scratches), "{name} would show a temporary path:\n{text}");
        let path = self.album.join(format!("{name}.png"));
        self.window.screenshot(&path).await;
        let cropped = Command::new("mogrify").args(["-crop", area, "+repage"]).arg(path).status();
        assert!(cropped.is_ok_and(|status| status.success()), "ImageMagick crops {name}");
    }
}
