use lectern_git::forge::{
    CheckState, ForgeView, PullRequest, PullRequestBase, PullRequestState, PullRequestText,
};
use serde_json::json;

use super::*;

impl Project {
    async fn request(&self) -> (Option<PullRequest>, Vec<PullRequestBase>) {
        match self.client.pull_request(self.session).await.unwrap() {
            ForgeView::Known { request, bases } => (request, bases),
            page => panic!("{page:?}"),
        }
    }

    async fn create(&self, base: &PullRequestBase, text: &PullRequestText) -> Result<PullRequest> {
        self.client.create_pull_request(self.session, base.clone(), text.clone(), false).await
    }
}

#[tokio::test]
async fn a_request_is_drafted_and_created_and_its_failures_and_comments_reach_the_agent() {
    let it = Project::open().await;
    it.switch("fix/a#1", SwitchKind::New).await.unwrap();
    it.commit(".github/PULL_REQUEST_TEMPLATE.md", "## How it was tested\n");
    let (None, bases) = it.request().await else { panic!("there is no request yet") };
    it.scratch
        .model
        .on("description of a pull request", [say("# Fix the total\n\nIt was $HOME @off.")]);
    let text = it.client.draft_pull_request(it.session, bases[0].clone()).await.unwrap();
    let asked = it.scratch.model.request("description of a pull request").await.prompt();
    assert!(
        asked.contains("Write .github/")
            && asked.contains("## How it was tested")
            && !asked.contains("Begin")
    );

    assert!(it.create(&bases[0], &text).await.unwrap_err().message.contains("The head is invalid"));
    it.push().await.unwrap();
    assert_eq!(
        it.create(&bases[0], &text).await.unwrap().url,
        "https://forge.test/acme/app/pull/1"
    );
    let made = &it.forge.pull_requests()[0];
    let made = [&made["title"], &made["body"], &made["head"]["ref"], &made["base"]["ref"]];
    assert_eq!(made, ["Fix the total", "It was $HOME @off.", "fix/a#1", "main"]);
    assert!(it.create(&bases[0], &text).await.unwrap_err().message.contains("already exists"));

    let log = format!(
        "{}\x1b[31msrc/a.rs:3 ``` wrong\x1b[0m\n##[error]Exit 1\nCleaning up",
        "noise\n".repeat(5000)
    );
    it.forge.check("lint", "success", "all is well");
    it.forge.check("test", "failure", &log);
    it.forge.check("build", "in_progress", "");
    it.forge.check("novel", "something_new", "");
    let checks = it.request().await.0.unwrap().checks.unwrap();
    let states: Vec<_> = checks.iter().map(|it| it.state).collect();
    assert_eq!(
        states,
        [CheckState::Failed, CheckState::Pending, CheckState::Unknown, CheckState::Passed]
    );
    it.client.send_failing_checks(it.session).await.unwrap();
    let sent = it.scratch.model.request("These checks of pull request #1 fail").await.prompt();
    assert!(sent.ends_with("noise\nsrc/a.rs:3 ``` wrong\n##[error]Exit 1\n````"), "{sent}");
    assert!(sent.len() < 2000 && !sent.contains("all is well"));

    it.forge.comment("src/a.rs", 3, "Round once.", false);
    it.forge.comment("src/a.rs", 9, "Settled already.", true);
    let threads = it.client.pull_request_threads(it.session).await.unwrap();
    it.client.send_pull_request_threads(it.session, threads).await.unwrap();
    let sent = it.scratch.model.request("Address these review comments").await.prompt();
    assert!(sent.contains("On src/a.rs:3\nreviewer: Round once.") && !sent.contains("Settled"));

    it.forge.fail(Some("/status"));
    assert_eq!(it.request().await.0.unwrap().checks, None);
    it.forge.fail(Some("/pulls"));
    assert!(it.client.pull_request(it.session).await.unwrap_err().message.contains("HTTP 502"));
}

#[tokio::test]
async fn a_request_is_matched_by_head_repository_and_branch_and_an_old_one_by_its_commit() {
    let it = Project::open().await;
    it.forge.fork_of("upstream/app");
    it.switch("topic", SwitchKind::New).await.unwrap();
    it.commit("a.txt", "a\n");
    it.push().await.unwrap();
    let (_, bases) = it.request().await;
    assert_eq!(Vec::from_iter(bases.iter().map(|it| &it.repository)), ["upstream/app", "acme/app"]);
    let text = PullRequestText { title: "Fix".into(), body: String::new() };
    it.create(&bases[0], &text).await.unwrap();
    it.forge.edit_pull_requests(|all| {
        let mut anothers = all[0].clone();
        (anothers["number"], anothers["head"]["repo"]["full_name"]) =
            (json!(2), json!("acme/other"));
        all.push(anothers);
    });
    let found = it.request().await.0.unwrap();
    assert_eq!((found.number, &*found.base.repository), (1, "upstream/app"));

    it.forge.edit_pull_requests(|all| {
        (all[0]["state"], all[0]["merged_at"]) = (json!("closed"), json!("today"))
    });
    it.commit("b.txt", "b\n");
    assert_eq!(it.request().await.0.unwrap().state, PullRequestState::Merged);
    it.git("switch main");
    it.git("branch --delete --force topic");
    it.switch("topic", SwitchKind::New).await.unwrap();
    assert_eq!(it.request().await.0, None);
}

#[tokio::test]
async fn with_another_forge_or_no_gh_there_is_a_page_to_open_and_no_server_is_asked() {
    let it = Project::open().await;
    it.switch("topic", SwitchKind::New).await.unwrap();
    it.git("remote set-url origin https://gitlab.test/acme/app.git");
    let view = it.client.pull_request(it.session).await.unwrap();
    let page =
        "https://gitlab.test/acme/app/-/merge_requests/new?merge_request%5Bsource_branch%5D=topic";
    assert!(matches!(&view, ForgeView::Page { url, .. } if url == page), "{view:?}");

    it.git("remote set-url origin https://github.com/acme/app.git");
    let only_git = it.scratch.workspace("bin");
    std::os::unix::fs::symlink(format!("{}/git", it.git("--exec-path")), only_git.join("git"))
        .unwrap();
    let path = ("PATH".to_owned(), only_git.display().to_string());
    let view =
        lectern_git::Git::new(&it.folder, [it.scratch.env(), vec![path]].concat()).forge_view();
    let url = "https://github.com/acme/app/compare/topic?expand=1".into();
    let reason = "To create and follow it here, install GitHub's gh.".into();
    assert_eq!(view, Ok(ForgeView::Page { url, reason }));
    assert_eq!(it.forge.requests(), [""; 0]);

    it.git(&format!("remote set-url origin {}", it.forge.bare.display()));
    assert!(
        it.client.pull_request(it.session).await.unwrap_err().message.contains("not on a forge")
    );
}
