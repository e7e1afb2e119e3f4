//! A nightly run, from its editor to its review in the morning.

use std::time::UNIX_EPOCH;

use lectern_tests::*;

use crate::sessions::ROW;

const DAY: u64 = 24 * 3600;
const NEXT: &str = "[aria-label='Next times']";
const ZONE: &str = "input[aria-label='Time zone']";
const HISTORY: &str = "[aria-label=History] li";

async fn open_schedules(window: &Window<'_>) {
    window.context_click((ROW, "app")).await;
    window.click_button("Schedules…").await;
}

async fn retype(window: &Window<'_>, field: &str, text: &str) {
    window.type_into(field, "").await;
    window.press("Control+a").await;
    window.type_text(text).await;
}

async fn choose(window: &Window<'_>, select: &str, value: &str) {
    window.wait_for(select).await;
    let pick = format!(
        "const select = document.querySelector({select:?});
        select.value = {value:?};
        select.dispatchEvent(new Event('change', {{ bubbles: true }}))"
    );
    window.script(&pick).await;
}

#[tokio::test]
async fn a_nightly_run_waits_for_review_in_its_own_worktree() {
    let scratch = Scratch::new();
    let folder = scratch.repository("app");
    let edit = edit_file("README.md", "# app", "# app, brought up to date");
    scratch.model.on("Update the README", [edit, say("The README is up to date.")]);
    // Next Thursday at noon in UTC. The epoch was on a Thursday.
    let thursday = (UNIX_EPOCH.elapsed().unwrap().as_secs() / (7 * DAY) + 1) * 7 * DAY + DAY / 2;
    let mut clock = Clock::at(&scratch, thursday);
    clock.serve().await;
    let mut window = Window::open(&scratch, &[&folder]).await;
    open_schedules(&window).await;
    window.wait_for(("dialog h2", "No schedules")).await;
    window.click_button("New schedule…").await;
    window.type_into("textarea[name=prompt]", "Update the README").await;
    retype(&window, ZONE, "Asia/Tokio").await;
    window.wait_for((NEXT, "No time zone is named \"Asia/Tokio\"")).await;
    retype(&window, ZONE, "Asia/Tokyo").await;
    let next = window.wait_for((NEXT, "Next: Fri")).await;
    assert!(
        next.matches("02:00").count() == 3 && next.contains("· Mon") && next.contains("· Tue"),
        "{next}"
    );
    choose(&window, "select[name=check]", "line").await;
    window.type_into("input[name=checkLine]", "grep -q date README.md").await;
    window.click_button("Save").await;
    window.wait_for(("[data-schedule]", "Every weekday at 02:00")).await;
    assert_eq!(window.texts("[aria-label='Staying up']").await, [""; 0]);
    window.quit().await;

    // It is two o'clock on Friday in Tokyo.
    clock.set(thursday + 5 * 3600);
    scratch.schedule_after(1).await;

    window.relaunch(&[]).await;
    window.wait_for((ROW, "Scheduled (1)")).await;
    window.wait_for_count("[aria-label='Open sessions'] [role=tab]", 1).await;
    window.press("Control+Shift+a").await;
    window.click(("[aria-label='Needs you'] button", "Update the README")).await;
    window.wait_for(("[data-block=assistant]", "The README is up to date.")).await;
    window.wait_for("[data-verdict=passed]").await;
    window.wait_for(("[aria-label=Worktree]", "lectern/update-readme")).await;
    assert_eq!(git(&folder, &["status", "--porcelain"]), "");
    window.click_button("Apply to workspace").await;
    window.click(("dialog footer button:enabled", "Apply")).await;
    window.wait_for(("[aria-label=Worktree]", "Landed in the workspace")).await;
    assert_eq!(git(&folder, &["status", "--porcelain"]), " M README.md\n");
    window.wait_until_gone("dialog").await;

    scratch.model.on("Update the README", [say("Nothing to do: see README.md:1.")]);
    clock.set(thursday + 5 * DAY);
    open_schedules(&window).await;
    window.wait_for((HISTORY, "Missed 2 times")).await;
    window.click_button("Run now").await;
    window.wait_for((HISTORY, "Changed nothing")).await;
    window.click_button("Pause").await;
    window.wait_for(button("Resume")).await;
    scratch.schedule_after(3).await;
    window.click(("[aria-label=History] button", "Changed nothing")).await;
    window.wait_for(("[data-block=notice]", "the worktree is gone")).await;
    window.wait_for(("[data-file-link]", "README.md:1")).await;
}

#[tokio::test]
async fn with_no_engine_that_stays_up_the_view_says_so() {
    let scratch = Scratch::new();
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.wait_for(COMPOSER).await;
    window.press("Control+k").await;
    window.type_into("dialog [role=combobox]", ">new schedule").await;
    window.click(("dialog [role=option]", "New schedule…")).await;
    window.type_into("textarea[name=prompt]", "Look around").await;
    window.wait_for(("dialog p", "with no worktree")).await;
    choose(&window, "select[aria-label=Repeat]", "cron").await;
    let line = "input[aria-label='Cron line']";
    assert_eq!(window.wait_for(line).await, "0 2 * * 1-5");
    retype(&window, line, "0 0 30 2 *").await;
    window.click_button("Save").await;
    window.wait_for(("[role=alert]", "never fires")).await;
    retype(&window, line, "0 0 29 2 *").await;
    window.click_button("Save").await;
    window.wait_for(("[aria-label='Staying up']", "will not be up")).await;
    window.wait_for(button("Keep Lectern up")).await;

    window.click_button("Edit…").await;
    retype(&window, "input[name=name]", "Leap day").await;
    window.click_button("Save").await;
    window.wait_for(("[data-schedule] h3", "Leap day")).await;
    window.click_button("Remove…").await;
    window.click_button("Remove schedule").await;
    window.wait_for(("dialog h2", "No schedules")).await;
}
