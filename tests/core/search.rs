//! Finding and searching, and how the index keeps up with the store.

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use lectern_model::BlockPart::{Body, Diff, Face, Output};
use lectern_model::BlockState::{Done, Running};
use lectern_model::{BlockPart, Code, Finds, SearchFilter, SearchKind, SearchResults, SessionId};
use lectern_tests::*;

use crate::client::Client;

async fn find(client: &Client, session: SessionId, text: &str) -> Finds {
    eventually("the index", async || {
        let finds = client.find_in_session(session, text.into()).await.unwrap();
        finds.indexing.is_none().then_some(finds)
    })
    .await
}

async fn places(client: &Client, id: SessionId, text: &str) -> Vec<(BlockPart, Option<u32>, u32)> {
    find(client, id, text).await.spots.iter().map(|s| (s.part, s.line, s.nth)).collect()
}

async fn search(client: &Client, text: &str, filter: SearchFilter, limit: u32) -> SearchResults {
    eventually("the index", async || {
        let results = client.engine().search_sessions(text.into(), filter, limit).await.unwrap();
        results.indexing.is_none().then_some(results)
    })
    .await
}

/// Each title and hit, as "session Kind: a|match|b".
async fn hits(client: &Client, text: &str, filter: SearchFilter) -> Vec<String> {
    let mut lines = Vec::new();
    for group in search(client, text, filter, 50).await.groups {
        let title = group.title.map(|title| (SearchKind::Title, title));
        let all = title.into_iter().chain(group.hits.into_iter().map(|h| (h.kind, h.snippet)));
        lines.extend(
            all.map(|(kind, text)| format!("{} {kind:?}: {}", group.session, text.join("|"))),
        );
    }
    lines
}

fn index_file(scratch: &Scratch) -> PathBuf {
    scratch.lectern_home().join("data/search.sqlite")
}

#[tokio::test]
async fn any_part_of_a_name_a_path_or_cjk_text_is_found_and_nothing_is_syntax() {
    let scratch = Scratch::new();
    let answer = "See `parseHttpHeader` in src/net/wire_format.rs, **très** ÉTÉ ΟΔΟΣ.\n\n\
                  数据库连接失败 한글 🎉 `\"a\" OR b* NEAR(c) -d ^e col:f 100% x_y\\z`";
    scratch.model.on("go", [say(answer)]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "go").await;
    let found = [
        "httphead",
        "net/wire_",
        "at.rs",
        ".rs, très été",
        "οδος",
        "库",
        "连接",
        "据库连接",
        "글",
        "🎉",
        "失败 한",
        "\"a\"",
        "\"",
        "OR",
        "b*",
        "NEAR(c)",
        "-d",
        "^e",
        "col:f",
        "0%",
        "y\\z",
        "\\z",
        "ét",
    ];
    for text in found {
        assert!(!find(&client, session, text).await.spots.is_empty(), "{text}");
        assert_eq!(hits(&client, text, SearchFilter::default()).await.len(), 1, "{text}");
    }
    for text in ["接连", "库接", "pars*", "a OR zzz", "x%y", "wire.format", "**très", "\0\0\0", "'"]
    {
        assert_eq!(find(&client, session, text).await.spots, [], "{text}");
        assert_eq!(hits(&client, text, SearchFilter::default()).await, [""; 0], "{text}");
    }
    for text in [" ".into(), "x".repeat(501)] {
        assert_eq!(client.find_in_session(session, text).await.unwrap_err().code, Code::BadRequest);
    }
    assert_eq!(
        client.find_in_session(SessionId(99), "x".into()).await.unwrap_err().code,
        Code::NotFound
    );
}

#[tokio::test]
async fn a_short_word_is_found_however_common_it_is() {
    let scratch = Scratch::new();
    // More trigrams begin with its first letter than the index is asked for.
    let letters = || ('\u{1401}'..).take(110);
    let words = letters().flat_map(|one| letters().map(move |other| format!("q{one}{other} ")));
    scratch.model.on("go", [say_pieces([words.collect::<String>() + "qz"])]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "go").await;
    let filter = SearchFilter { kind: Some(SearchKind::Message), ..SearchFilter::default() };
    for (text, count) in [("q", 1), ("qz", 1), ("Z", 1), ("q z", 1), ("zq", 0), ("q y", 0)] {
        assert_eq!(hits(&client, text, filter).await.len(), count, "{text}");
    }
}

#[tokio::test]
async fn a_find_says_where_each_occurrence_shows() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    write(folder.join("a.txt"), "one\nold\n");
    let steps = [
        think("**Plan**\n\nThe quokka first."),
        command(r"sleep 0.3; seq 20000; printf 'quo\033[31mkka\033[0m quok%s\n' ka; seq 20000"),
        edit_file("a.txt", "old", "new quokka"),
        say("A quokka, *another* Quokka."),
    ];
    scratch.model.on("go", steps);
    let (client, session) = Client::open(&scratch, &folder).await;
    client.turn(session, "go").await;
    let expected = [
        (Body, None, 0),
        (Output, Some(20000), 0),
        (Output, Some(20000), 1),
        (Diff { file: 0 }, Some(2), 0),
        (Face, None, 0),
        (Face, None, 1),
    ];
    assert_eq!(places(&client, session, "quokka").await, expected);
    let (changes, _) = client.block("changes", Done).await;
    assert!(client.patch_lines(changes, 0).await.unwrap()[2].text().contains("quokka"));
    assert_eq!(places(&client, session, "[31m").await, [(Face, None, 0)]);

    let many = find(&client, session, "1").await;
    assert_eq!((many.spots.len(), many.more), (10_000, true));
}

#[tokio::test]
async fn a_sub_agents_blocks_are_found_under_their_agent() {
    let scratch = Scratch::new();
    scratch.model.on("delegate", [spawn_agent("scout ahead")]);
    scratch.model.on("scout ahead", [say("A wombat is here.")]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "delegate").await;
    let (agent, _) = client.block("agent", Done).await;
    let spots = find(&client, session, "wombat").await.spots;
    assert!(matches!(spots[0].path[..], [outer, inner] if outer == agent.id && inner > outer));
}

#[tokio::test]
async fn a_search_filters_and_no_session_crowds_out_another() {
    let scratch = Scratch::new();
    scratch.keep_local();
    scratch.model.on("tapir", [command("echo tapir | tr t T"), add_file("zoo/tapir.rs", "x\n")]);
    scratch.model.on("flood", (0..8).map(|n| say(format!("tapir {n}"))));
    let (client, first) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(first, "Feed the tapir").await;
    let second = client.open_folder(scratch.workspace("other")).await.unwrap();
    client.until_shown(second).await;
    client.turn(second, "flood").await;
    client.close_session(first).await.unwrap();

    let all = SearchFilter::default();
    let of = |kind| SearchFilter { kind: Some(kind), ..all };
    assert_eq!(hits(&client, "TAPIR", of(SearchKind::Title)).await, ["1 Title: Feed the |tapir|"]);
    assert_eq!(hits(&client, "tapir", of(SearchKind::Output)).await, ["1 Output: |Tapir|"]);
    assert_eq!(hits(&client, "o/tap", of(SearchKind::Change)).await, ["1 Change: zo|o/tap|ir.rs"]);
    assert_eq!(hits(&client, "7 tapir", all).await, ["2 Message: |tapir| |7|"]);

    let shape = async |filter, limit| {
        let results = search(&client, "tapir", filter, limit).await;
        let groups = results.groups.iter().map(|g| (g.session, g.hits.len(), g.more));
        (groups.collect::<Vec<_>>(), results.more)
    };
    assert_eq!(
        shape(all, 50).await,
        (vec![(SessionId(1), 3, false), (SessionId(2), 5, true)], false)
    );
    assert_eq!(
        shape(all, 6).await,
        (vec![(SessionId(1), 1, false), (SessionId(2), 5, true)], true)
    );
    let only = SearchFilter { session: Some(second), ..all };
    assert_eq!(shape(only, 50).await, (vec![(SessionId(2), 8, false)], false));
    let within = SearchFilter { workspace: Some(WorkspaceId(1)), ..all };
    assert_eq!(shape(within, 50).await, (vec![(SessionId(1), 3, false)], false));
    client.remove_workspace(WorkspaceId(1)).await.unwrap();
    assert_eq!(shape(all, 50).await, (vec![(SessionId(2), 5, true)], false));
}

#[tokio::test]
async fn text_is_found_while_it_streams_and_once_when_it_ends() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("go", [say_gated("An ibex", &gate, " and an ibex.")]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.send(session, "go".into()).await.unwrap();
    client.block("assistant", Running).await;
    eventually("the first", async || places(&client, session, "ibex").await.len() == 1).await;
    gate.open();
    client.block("assistant", Done).await;
    assert_eq!(places(&client, session, "ibex").await, [(Face, None, 0), (Face, None, 1)]);
}

#[tokio::test]
async fn the_index_is_private_and_recovers_from_being_behind_missing_or_damaged() {
    let scratch = Scratch::new();
    scratch.model.on("again", (0..300).map(|n| say(format!("okapi {n}"))));
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "okapi").await;
    assert_eq!(places(&client, session, "okapi").await.len(), 2);
    let file = index_file(&scratch);
    for file in [file.clone(), file.with_extension("sqlite-wal")] {
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
    client.quit().await.unwrap();
    let behind = std::fs::read(&file).unwrap();

    let mut client = Client::start(&scratch).await;
    client.until_shown(session).await;
    client.turn(session, "again").await;
    let torn = [&behind[..4096], &vec![0xa5; behind.len() - 4096]].concat();
    for content in [Some(behind), None, Some(b"not a database".repeat(500)), Some(torn)] {
        client.quit().await.unwrap();
        std::fs::remove_file(&file).unwrap();
        content.into_iter().for_each(|content| write(&file, content));
        client = Client::start(&scratch).await;
        assert_eq!(places(&client, session, "okapi").await.len(), 302);
    }
    client.index_again(session).await.unwrap();
    assert_eq!(places(&client, session, "okapi").await.len(), 302);
}

#[tokio::test]
async fn an_index_from_another_store_gives_and_keeps_none_of_its_text() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let folder = scratch.workspace("app");
    let (client, session) = Client::open(&scratch, &folder).await;
    client.turn(session, "axolotl one").await;
    client.turn(session, "axolotl two").await;
    let second = client.new_session(WorkspaceId(1)).await.unwrap();
    client.until_shown(second).await;
    client.turn(second, "pangolin").await;
    assert_eq!(places(&client, second, "pangolin").await.len(), 2);
    assert_eq!(places(&client, session, "axolotl").await.len(), 4);
    client.quit().await.unwrap();

    std::fs::remove_dir_all(scratch.lectern_home().join("data/store")).unwrap();
    let (client, session) = Client::open(&scratch, &folder).await;
    client.turn(session, "fresh").await;
    assert_eq!(places(&client, session, "axolotl").await, []);
    let bytes = std::fs::read(index_file(&scratch)).unwrap();
    assert!(!String::from_utf8_lossy(&bytes).contains("pangolin"));
}

#[tokio::test]
async fn a_launch_leaves_the_index_alone_and_an_unusable_one_stops_only_search() {
    let scratch = Scratch::new();
    Client::start(&scratch).await.quit().await.unwrap();
    assert!(!index_file(&scratch).exists());

    std::fs::create_dir(index_file(&scratch)).unwrap();
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "numbat").await;
    let error = client.find_in_session(session, "numbat".into()).await.unwrap_err();
    assert!(error.message.contains("search.sqlite"), "{error}");
    std::fs::remove_dir(index_file(&scratch)).unwrap();
    assert_eq!(places(&client, session, "numbat").await.len(), 2);
}
