//! What the demo's model does for each word.

use lectern_tests::*;
use serde_json::json;

const INTRODUCTION: &str = "\
This is a demo, and **the model is scripted**: it only knows the words below, and answers anything \
else with this guide. Codex, its sandbox, the commands and the file changes are real, in a scratch \
project that is deleted when you quit. The other sessions are a day's work in a shop.

| Type | To see |
|---|---|
";

const BUG: &str = "  return cents - discountPercent;";
const FIX: &str = "  return Math.round(cents * (1 - discountPercent / 100));";
const RUN_TESTS: &str = "node --test-reporter=spec test/basket.test.mjs";

const FIXED: &str = "\
The discount was subtracted as cents instead of as a percentage, so 10% off 2000 gave 1990. \
`total` in `src/basket.mjs:9` now scales the subtotal:

```js
return Math.round(cents * (1 - discountPercent / 100));
```

Both tests pass, including the one at test/basket.test.mjs:14.";

const MARKDOWN: &str = "\
## How a total is made

`subtotal` (src/basket.mjs:2) adds up the lines, and `total` (`basket.mjs:7-10`) takes off the \
discount. The [first test](test/basket.test.mjs#L10) uses this basket:

| Item | Price | Quantity | Line |
|---|--:|--:|--:|
| Tea | 4.50 | 2 | 9.00 |
| Cup | 11.00 | 1 | 11.00 |

- [x] Prices are whole cents, *never* [floating point](https://en.wikipedia.org/wiki/IEEE_754)
- [ ] Tax is **not** handled yet

```js
// Round once, at the end.
export function withTax(cents, rate = 0.2) {
  return Math.round(cents * (1 + rate));
}
```

> Raw HTML such as <b>this</b> is shown, not run.";

const PROGRESS: &str = r#"for n in $(seq 1 20); do
  for p in 25 50 75; do printf '\rpart %d: %d%%' $n $p; sleep 0.1; done
  printf '\rpart %d: \033[32mbuilt\033[0m\n' $n
done"#;

/// The word to type, what it shows, and its script.
type Scene = (&'static str, &'static str, Vec<Step>);

pub fn load(scratch: &Scratch) {
    scratch.add_mcp_server();
    let mut guide = INTRODUCTION.to_owned();
    for (word, shows, steps) in work().into_iter().chain(requests(scratch)).chain(failures()) {
        guide += &format!("| **{word}** | {shows} |\n");
        scratch.model.on(word, steps);
    }
    let count = [command("wc -l src/*"), speak("`src/basket.mjs` has 10 lines.")];
    scratch.model.on("Count the lines in src", count).on("", [say(guide)]);
}

fn speak(text: impl AsRef<str>) -> Step {
    say_paced(text, 40)
}

fn work() -> Vec<Scene> {
    let steps = ["Reproduce the failure", "Fix the discount", "Run the tests again"];
    let fix = vec![
        think("**Finding the failure**\n\nI will read the code, and then run its tests."),
        progress(&steps, 0),
        command("ls src test"),
        command("cat src/basket.mjs"),
        command("grep -rn discount test"),
        command(RUN_TESTS),
        think("**Reading the result**\n\n1990 is 2000 less 10 *cents*, not 10 percent."),
        progress(&steps, 1),
        edit_file("src/basket.mjs", BUG, FIX),
        progress(&steps, 2),
        command(RUN_TESTS),
        progress(&steps, 3),
        speak(FIXED),
    ];
    let search = vec![
        search("rounding money in JavaScript"),
        speak("That search was scripted too: nothing left this machine."),
    ];
    let tools = vec![
        mcp("echo", "Hello from an MCP server"),
        mcp("fail", "This tool always fails"),
        speak("One call worked, and one failed."),
    ];
    let agent = vec![
        spawn_agent("Count the lines in src"),
        speak("A sub-agent is counting. Its work is under the row above."),
    ];
    let long = say_paced(format!("{MARKDOWN}\n\n").repeat(60), 60);
    vec![
        ("fix", "Reasoning, a plan, commands and a patch that mend a failing test", fix),
        ("markdown", "A table, a task list, code and file links", vec![speak(MARKDOWN)]),
        ("build", "Live output, with colour", vec![command(PROGRESS), speak("All built.")]),
        ("search", "A web search", search),
        ("tools", "Calls to an MCP server", tools),
        ("agent", "A sub-agent at work", agent),
        ("long", "A long answer, to scroll, steer or stop", vec![long]),
    ]
}

fn requests(scratch: &Scratch) -> Vec<Scene> {
    let then_thank = |step| vec![step, speak("Codex has acted on your answer.")];
    let outside = scratch.workspace("notes");
    let command = escalated_command(
        "touch ../notes/released",
        "Mark the release in the notes folder, which is outside the project.",
    );
    let patch = add_file("../notes/release.md", "# Release\n\nDiscounts are percentages.");
    let question = ask(
        "How should half a cent be rounded?",
        &[("Up", "Simple, and favours the shop"), ("To even", "Fair over many baskets")],
    );
    vec![
        ("approve", "A command that needs your approval", then_thank(command)),
        ("patch", "A file change that needs your approval", then_thank(patch)),
        (
            "permission",
            "A request for more access",
            then_thank(ask_to_write(&outside, "To keep release notes beside the project.")),
        ),
        ("question", "A question with options", then_thank(question)),
        ("form", "An MCP server's form", then_thank(mcp("ask", "Who is this order for?"))),
    ]
}

fn failures() -> Vec<Scene> {
    let spent = json!({"error": {"type": "usage_limit_reached", "resets_at": 2_000_000_000}});
    vec![
        ("error", "A failure of the provider", vec![http_error(500, "")]),
        ("limit", "A usage limit", vec![http_error(429, spent)]),
    ]
}
