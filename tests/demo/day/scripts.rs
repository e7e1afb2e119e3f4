//! What the user asks in each of the day's sessions, and what the model does about it.

use std::path::Path;

use lectern_tests::*;
use serde_json::json;

use super::Story;

const TEST: &str = "node --test-reporter=spec test/checkout.test.mjs";

pub fn of(story: Story, shop: &Path) -> (&'static str, Vec<Step>) {
    match story {
        Story::Rounding => (
            "Please can you find out why the checkout total is a cent off for some baskets, and fix it?",
            rounding(),
        ),
        Story::Rename => (
            "Please can you rename `price` to `unitCents` everywhere? People keep reading it as euros.",
            rename(),
        ),
        Story::Shipping => ("Add free shipping at home for orders of 50.00 or more", shipping()),
        Story::Review => ("/review the uncommitted work, before I release it", review(shop)),
        Story::GiftCards => ("Could you work out how we would sell gift cards?", gift_cards()),
        Story::Question => ("Hi, do we round tax for each line or for the invoice?", question()),
    }
}

fn rounding() -> Vec<Step> {
    const NEW_TEST: &str = "\
import assert from 'node:assert/strict';
import test from 'node:test';
import { taxOn } from '../src/tax.mjs';

test('tax is rounded once for each rate', () => {
  const line = { cents: 450, rate: 'reduced' };
  assert.equal(taxOn([line, line]), 63);
});";
    const OLD: &str =
        "  const taxes = lines.map((line) => Math.round(line.cents * RATES[line.rate]));
  return sum(taxes);";
    const NEW: &str = "  const netAt = (rate) => sum(lines.filter((line) => line.rate === rate).map((line) => line.cents));
  return sum(Object.entries(RATES).map(([rate, share]) => Math.round(netAt(rate) * share)));";
    const ANSWER: &str = "\
The total was a cent off because **tax was rounded on every line** and then added up. Two teas at \
4.50 each carry 31.5 cents of tax, so the basket was charged 64 cents where 63 is right.

`taxOn` in `src/tax.mjs:7` now adds up the lines at each rate, and rounds once:

```js
Math.round(netAt(rate) * share)
```

- test/tax.test.mjs:5 reproduces that basket. It failed before the change, and all four tests pass now.
- `src/checkout.mjs:18` is the only caller, so receipts need no change.";
    let steps = [
        "Find where amounts are rounded",
        "Reproduce it in a test",
        "Round once for each rate",
        "Run all tests",
    ];
    let new_test = "node --test-reporter=spec test/tax.test.mjs";
    vec![
        think(
            "**Looking for rounding**\n\nA cent off usually means that something is rounded twice.",
        ),
        remark(
            "I'll start with how a total is put together, and look for every place that rounds.",
        ),
        progress(&steps, 0),
        together([
            command("ls src test"),
            command("cat src/checkout.mjs"),
            command("cat src/money.mjs"),
        ]),
        command("grep -rn 'Math.round\\|toFixed' src"),
        command("git log --oneline -5"),
        command(TEST),
        think("**Narrowing it down**\n\nThe tests pass, but each has only one line in its basket."),
        remark(
            "The existing tests pass, but none has more than one line. `src/tax.mjs:7` rounds each line, which looks like the cause.",
        ),
        together([command("cat src/tax.mjs"), command("cat test/checkout.test.mjs")]),
        command("node -p '[Math.round(450 * 0.07) * 2, Math.round(900 * 0.07)]'"),
        progress(&steps, 1),
        add_file("test/tax.test.mjs", NEW_TEST),
        command(new_test),
        remark(
            "That reproduces it: 64 where 63 is right. I'll add up the lines at each rate before rounding.",
        ),
        progress(&steps, 2),
        edit_file("src/tax.mjs", OLD, NEW),
        command("node --check src/tax.mjs"),
        command(new_test),
        think(
            "**Checking the callers**\n\nAnything that shows tax by the line could now disagree with the total.",
        ),
        together([command("grep -rn taxOn src"), command("cat src/receipt.mjs")]),
        edit_file(
            "README.md",
            "Run the tests with `node --test`.",
            "Tax is rounded once for each rate, never for each line.\n\nRun the tests with `node --test`.",
        ),
        progress(&steps, 3),
        command("node --test --test-reporter=spec"),
        command("git diff src/tax.mjs"),
        command("git status --short"),
        progress(&steps, 4),
        answer(ANSWER),
    ]
}

fn rename() -> Vec<Step> {
    const ANSWER: &str = "\
`price` is now `unitCents` in all 80 files that had it.

| Where | Files |
|---|--:|
| Products in `src/catalog` | 76 |
| `src/checkout.mjs:9` and `src/receipt.mjs:6` | 2 |
| The tests and the README | 2 |

The tests pass. Baskets that customers have already saved still say `price`, and I have not touched those.";
    let steps =
        ["Count the uses", "Rename it in the catalog", "Rename it in the code and the tests"];
    let replace = |files: &str| command(format!("perl -pi -e 's/\\bprice\\b/unitCents/g' {files}"));
    vec![
        remark("I'll count the uses first, since the catalog is large."),
        progress(&steps, 0),
        together([command("ls src/catalog"), command("cat src/catalog/tin/sencha-tin.mjs")]),
        command("git grep -lw price | wc -l"),
        command("git grep -nw price -- . ':!src/catalog'"),
        think("**Choosing a tool**\n\nEvery use is the whole word, so a replacement is safe."),
        progress(&steps, 1),
        replace("src/catalog/*/*.mjs"),
        command("git diff --shortstat"),
        command("git grep -lw price -- src/catalog"),
        command("node --check src/catalog/tin/sencha-tin.mjs"),
        remark("The catalog is done. The code that reads it is next."),
        progress(&steps, 2),
        edit_file(
            "src/checkout.mjs",
            "    cents: product.price * quantity,",
            "    cents: product.unitCents * quantity,",
        ),
        replace("src/receipt.mjs README.md"),
        command(TEST),
        remark("Two tests still build their products with the old name."),
        command("cat test/checkout.test.mjs"),
        replace("test/checkout.test.mjs"),
        command(TEST),
        command("git diff src/checkout.mjs src/receipt.mjs"),
        command("git diff --shortstat"),
        progress(&steps, 3),
        answer(ANSWER),
    ]
}

fn shipping() -> Vec<Step> {
    const NEW_TEST: &str = "\
import assert from 'node:assert/strict';
import test from 'node:test';
import { shipping } from '../src/shipping.mjs';

test('shipping at home is free from 50.00', () => {
  assert.deepEqual([shipping('home', 4999), shipping('home', 5000)], [490, 0]);
});";
    let steps = ["Write the test", "Add the threshold", "Pass the goods from the checkout"];
    let new_test = "node --test-reporter=spec test/shipping.test.mjs";
    vec![
        think("**Finding the shipping rules**\n\nPostage needs to know what the goods cost."),
        together([command("cat src/shipping.mjs"), command("grep -rn shipping src test")]),
        command("git status --short --branch"),
        command("git log --oneline -3"),
        command(TEST),
        remark(
            "`shipping` knows only the zone, so it needs the value of the goods too. The test comes first.",
        ),
        progress(&steps, 0),
        add_file("test/shipping.test.mjs", NEW_TEST),
        command(new_test),
        progress(&steps, 1),
        edit_file(
            "src/shipping.mjs",
            "export function shipping(zone) {\n  return ZONES[zone];",
            "export function shipping(zone, goods) {\n  if (zone === 'home' && goods >= 5000) return 0;\n  return ZONES[zone];",
        ),
        command(new_test),
        remark("That passes. Now the checkout has to hand over the goods."),
        progress(&steps, 2),
        command("cat src/checkout.mjs"),
        edit_file(
            "src/checkout.mjs",
            "  const postage = shipping(zone);",
            "  const postage = shipping(zone, goods);",
        ),
        command(TEST),
        think("**Checking the edge**\n\nTax must not count towards the threshold."),
        command("grep -n goods src/checkout.mjs"),
        command("node --test --test-reporter=spec"),
        command("git diff"),
        progress(&steps, 3),
        answer(
            "Shipping at home is now free from 50.00 of goods, before tax (`src/shipping.mjs:5`). Other zones are unchanged, and test/shipping.test.mjs:6 checks both sides of the threshold.",
        ),
    ]
}

fn review(shop: &Path) -> Vec<Step> {
    let finding = |priority: u8, title: &str, path: &str, lines: [u32; 2], body: &str| {
        json!({
            "title": format!("[P{priority}] {title}"),
            "body": body,
            "confidence_score": 0.8,
            "priority": priority,
            "code_location": {
                "absolute_file_path": shop.join(path),
                "line_range": {"start": lines[0], "end": lines[1]},
            },
        })
    };
    let verdict = json!({
        "findings": [
            finding(1, "Saved baskets lose their amounts", "src/checkout.mjs", [9, 9],
                "A basket that was saved before the rename has `price` and no `unitCents`, so its total becomes `NaN`. Read the old name too until those baskets have expired."),
            finding(2, "The receipt works out each line again", "src/receipt.mjs", [5, 6],
                "It multiplies by the quantity itself, where `linesOf` already has the amount. The two will disagree as soon as a line has a discount."),
            finding(3, "No test reads the catalog", "test/checkout.test.mjs", [5, 6],
                "The tests build their own products, so they would pass if a product in `src/catalog` had been missed."),
        ],
        "overall_correctness": "patch is incorrect",
        "overall_explanation": "The rename is complete in the repository, but it breaks baskets that customers have already saved. Fix that before the release.",
        "overall_confidence_score": 0.8,
    });
    vec![
        command("git status --short | tail -5"),
        command("git diff src/checkout.mjs src/receipt.mjs"),
        command("git diff test"),
        say(verdict.to_string()),
    ]
}

fn gift_cards() -> Vec<Step> {
    const PLAN: &str = "\
<proposed_plan>
## Sell gift cards

A gift card is a way to pay, so it carries no tax when it is sold.

1. Add the rate `exempt` to `src/tax.mjs:3`, and a card of 25.00 to the catalog.
2. Keep each card's balance in a new `src/cards.mjs`, under a random code.
3. Let `checkout` (src/checkout.mjs:15) take a code, and subtract its balance **after** tax and postage.
4. Test a card that covers part of an order, and one that covers more than all of it.
</proposed_plan>";
    vec![
        remark("I'll read how tax and totals work before I propose anything."),
        together([command("cat src/tax.mjs"), command("cat src/checkout.mjs")]),
        answer(PLAN),
    ]
}

fn question() -> Vec<Step> {
    vec![
        command("grep -i tax README.md"),
        search("VAT rounding per line or per invoice"),
        answer(
            "The handbook does not say. The usual practice is to add up the lines at each rate and round once for the invoice, since rounding each line can drift by a cent.",
        ),
    ]
}
