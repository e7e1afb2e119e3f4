//! The project that the day's work is done in.

use std::path::PathBuf;

use lectern_tests::{Scratch, git, write};

const FILES: [(&str, &str); 7] = [
    ("README.md", include_str!("shop/README.md")),
    ("src/checkout.mjs", include_str!("shop/src/checkout.mjs")),
    ("src/money.mjs", include_str!("shop/src/money.mjs")),
    ("src/receipt.mjs", include_str!("shop/src/receipt.mjs")),
    ("src/shipping.mjs", include_str!("shop/src/shipping.mjs")),
    ("src/tax.mjs", include_str!("shop/src/tax.mjs")),
    ("test/checkout.test.mjs", include_str!("shop/test/checkout.test.mjs")),
];

const TEAS: &str = "Assam Bancha Ceylon Chai Darjeeling Genmaicha Gunpowder Gyokuro Hojicha \
                    Jasmine Keemun Kukicha Lapsang Matcha Nilgiri Oolong Rooibos Sencha Yunnan";
const PACKS: [(&str, usize); 4] = [("bags", 40), ("loose", 100), ("refill", 250), ("tin", 125)];

/// A repository of seven files and a catalog of 76 products. Gives its folder.
pub fn create(scratch: &Scratch) -> PathBuf {
    let folder = scratch.repository("shop");
    FILES.iter().for_each(|(path, content)| write(folder.join(path), content));
    for (index, tea) in TEAS.split_whitespace().enumerate() {
        for (pack, grams) in PACKS {
            let id = format!("{}-{pack}", tea.to_lowercase());
            let price = grams * (6 + index % 7) + 50;
            let product = format!(
                "export default {{\n  id: '{id}',\n  name: '{tea}, {grams} g',\n  \
                 price: {price},\n  rate: 'reduced',\n  grams: {grams},\n}};\n"
            );
            write(folder.join(format!("src/catalog/{pack}/{id}.mjs")), product);
        }
    }
    git(&folder, &["add", "."]);
    git(&folder, &["commit", "--amend", "--message=Open the shop"]);
    folder
}
