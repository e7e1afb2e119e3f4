//! Three ways to do one task in the shop. The second breaks a test.

use std::path::PathBuf;

use lectern_tests::*;

use super::shop;

pub const TASK: &str = "Make shipping free from 50.00 of goods";
pub const MODELS: [&str; 3] = ["gpt-6.3-astra", "gpt-5.2", "gpt-5.5"];

const CHECKOUT: &str = "src/checkout.mjs";
const POSTAGE: &str = "  const postage = shipping(zone);";
const LAST_ASSERTION: &str = "  assert.equal(checkout([], 'europe').postage, 990);";

/// Gives the shop's folder. The third attempt waits at `gate`, half-way.
pub fn stage(scratch: &Scratch, gate: &Gate) -> PathBuf {
    let scripts = [with_a_test(), in_a_hurry(), with_rules(gate)];
    for (model, steps) in MODELS.into_iter().zip(scripts) {
        scratch.model.on_model(model, TASK, steps);
    }
    scratch.model.on("left out", [say("Gift cards still count towards the 50.00.")]);
    shop::create(scratch)
}

fn with_a_test() -> Vec<Step> {
    let old = "/** What it costs to send an order, in cents. */\nexport function shipping(zone) {\n  return ZONES[zone];";
    let new = "/** Goods of this many cents, before tax, are sent for nothing. */\nconst FREE_FROM = 5000;\n\n/** What it costs to send an order, in cents. */\nexport function shipping(zone, goods) {\n  return goods >= FREE_FROM ? 0 : ZONES[zone];";
    let test = "\n});\n\ntest('postage is free from exactly 50.00 of goods', () => {\n  const priced = (price) => [{ product: { ...tea, price }, quantity: 1 }];\n  assert.equal(checkout(priced(4999)).postage, 490);\n  assert.equal(checkout(priced(5000)).postage, 0);\n  assert.equal(checkout(priced(5000), 'world').postage, 0);\n  assert.equal(checkout(priced(5000)).total, 5350);";
    vec![
        think("**Finding where postage is worked out**"),
        command("grep -rn shipping src --include=*.mjs; cat src/postage.mjs"),
        edit_file("src/shipping.mjs", old, new),
        edit_file(CHECKOUT, POSTAGE, "  const postage = shipping(zone, goods);"),
        edit_file("test/checkout.test.mjs", LAST_ASSERTION, &[LAST_ASSERTION, test].concat()),
        answer(
            "Shipping is now free from 50.00 of goods, in every zone.\n\n\
             - `src/shipping.mjs:4` has the threshold, and `shipping` takes the goods' total.\n\
             - A new test pins the edge: 49.99 pays, and 50.00 does not.\n\n\
             I counted the goods **before tax**. If the offer means the price that the customer \
             sees, pass `goods + tax` in `src/checkout.mjs:19`.",
        ),
    ]
}

fn in_a_hurry() -> Vec<Step> {
    vec![
        command(format!(
            "sed -i \"s/shipping(zone)/goods + tax > 5000 ? 0 : shipping('home')/\" {CHECKOUT}"
        )),
        say("Done: see `src/checkout.mjs:19`. I did not run the tests."),
    ]
}

fn with_rules(gate: &Gate) -> Vec<Step> {
    let rules = "import { shipping } from './shipping.mjs';\n\n\
        /** The first rule that fits an order decides its postage. */\nconst RULES = [\n  \
        { fits: ({ goods }) => goods >= 5000, cents: () => 0 },\n  \
        { fits: () => true, cents: ({ zone }) => shipping(zone) },\n];\n\n\
        export function postageFor(order) {\n  return RULES.find((rule) => rule.fits(order)).cents(order);\n}";
    let import = "import { shipping } from './shipping.mjs';";
    vec![
        add_file("src/rules.mjs", rules),
        remark("More offers will follow, so I am putting postage behind a table of rules."),
        hold(gate),
        edit_file(CHECKOUT, import, "import { postageFor } from './rules.mjs';"),
        edit_file(CHECKOUT, POSTAGE, "  const postage = postageFor({ goods, zone });"),
        command("node --test"),
        answer(
            "Postage now comes from a list of rules in `src/rules.mjs`:\n\n\
             | Goods | Postage |\n|---|---|\n| From 50.00 | Free |\n| Below | By zone |\n\n\
             The three tests pass. The next offer is one more line there.",
        ),
    ]
}
