//! Cuts the way to a host at random moments. `LECTERN_CUTS=100` makes it a long run, and
//! `LECTERN_CUT_SEED` picks other moments.

use std::time::Duration;

use lectern_tests::*;
use serde_json::Value;
use tokio::time::sleep;

use super::ANSWER;
use super::kills::{Random, number};

/// A turn takes about this long.
const TURN_MS: u64 = 2000;

#[tokio::test]
async fn cuts_at_random_moments_lose_and_double_nothing() {
    let scratch = Scratch::new();
    let remote = Remote::start(&scratch).await;
    remote.delay(Duration::from_millis(20));
    let root = remote.repository("app");
    let mut window = Window::open(&scratch, &[remote.url(&root).as_ref()]).await;
    super::echo(&window, "first").await;
    let (mut random, cuts) = (Random(number("LECTERN_CUT_SEED", 7)), number("LECTERN_CUTS", 4));

    let mut expected = vec!["first".to_owned(), "echo: first".to_owned()];
    for round in 0..cuts {
        let (message, last) = (format!("round {round}."), format!("Finished {round}."));
        let words = Vec::from_iter((0..200).map(|n| format!("r{round}w{n}"))).join(" ");
        let count = escalated_command(format!("echo {round} >> rounds"), "why");
        scratch.model.on(&message, [say_paced(&words, 200), count, say(&last)]);
        window.type_into(COMPOSER, "").await;
        window.press("Control+a").await;
        window.type_text(&message).await;

        // These pauses are the test's input: they pick the moments. A third come before Enter.
        let [moment, outage] = [TURN_MS * 3 / 2, TURN_MS].map(|it| random.below(it));
        let send = async {
            sleep(Duration::from_millis((TURN_MS / 2).saturating_sub(moment))).await;
            window.press("Enter").await;
        };
        let before_cut = sleep(Duration::from_millis(moment.saturating_sub(TURN_MS / 2)));
        if round % 4 < 2 {
            let work = async {
                send.await;
                approve(&window, round).await;
            };
            let cut = async {
                before_cut.await;
                cut_network(&remote, round, Duration::from_millis(outage)).await;
            };
            tokio::join!(work, cut);
        } else {
            // Every other time, the window goes while the host is silent.
            let cut = async {
                before_cut.await;
                remote.drop_packets(round % 4 == 3);
            };
            tokio::join!(send, cut);
            window.wait_for_text(&message).await;
            window.kill().await;
            remote.drop_packets(false);
            window.relaunch(&[]).await;
            approve(&window, round).await;
        }

        window.wait_for((ANSWER, &*last)).await;
        window.wait_until_gone(button("Stop")).await;
        let shown = window.texts((ANSWER, &*format!("r{round}w"))).await;
        assert!(matches!(&shown[..], [text] if text.matches(&words).count() == 1), "{shown:?}");
        assert_eq!(window.texts(("[data-block=user]", &*message)).await.len(), 1, "{message}");
        expected.extend([message, words, last]);
    }

    let export: Value =
        serde_json::from_str(&remote.sh("lectern-host export 1 --format=json")).unwrap();
    let is_said =
        |it: &&Value| ["user", "assistant"].contains(&it["content"]["kind"].as_str().unwrap());
    let said = export["blocks"].as_array().unwrap().iter().filter(is_said);
    assert_eq!(Vec::from_iter(said.map(|block| block["text"].as_str().unwrap())), expected);
    let ran = String::from_iter((0..cuts).map(|round| format!("{round}\n")));
    assert_eq!(remote.read(root.join("rounds")), ran);
    println!("{cuts} cuts, and {} connections", remote.connections());
}

/// Clicks once, and on this round's card: a new window first shows what the last one remembered,
/// where an earlier card can still wait.
async fn approve(window: &Window<'_>, round: u64) {
    let click = format!(
        "[...document.querySelectorAll('[data-block=approval]')]
            .filter((card) => card.textContent.includes('echo {round} >>'))
            .flatMap((card) => [...card.querySelectorAll('button:enabled')])
            .filter((button) => button.textContent.trim() === 'Approve')
            .some((button) => !button.click())"
    );
    window.wait_until(&click).await;
}

/// Kills ssh, or drops its packets. An outage ends in one of three ways.
async fn cut_network(remote: &Remote, round: u64, outage: Duration) {
    if round.is_multiple_of(4) {
        return remote.kill_ssh();
    }
    let connections = remote.connections();
    remote.drop_packets(true);
    sleep(outage).await;
    match round / 4 % 3 {
        0 => eventually("the window to notice", async || remote.connections() > connections).await,
        1 => remote.kill_ssh(),
        _ => {}
    }
    remote.drop_packets(false);
}
