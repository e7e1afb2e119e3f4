use proptest::prelude::*;

use crate::links::{FileReference, LinkContext, scan};
use crate::testing::seeded;

fn fragment() -> impl Strategy<Value = String> {
    let tricky = r#"a|b\.rs|/|\.\.|[ :#@~'"`()\[\]{}\\%\n\r\t\x00-]|[0-9]{1,11}|L|, line |文|é|“|”|–|file://|x://|--- |:codex-file-citation\{path=a\}"#;
    prop_oneof![9 => tricky, 1 => any::<char>().prop_map(String::from)]
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn spans_tile_any_text(fragments in prop::collection::vec(fragment(), 0..30), odds in 1..5usize) {
        let text = fragments.concat();
        let contexts = [LinkContext::Prose, LinkContext::Code, LinkContext::Output, LinkContext::Target];
        let runs = contexts.map(|context| (text.clone(), context));
        for (text, context) in runs.into_iter().chain(crate::markdown::runs(&text)) {
            let find = |it: &FileReference, _| (it.spellings()[0].len().is_multiple_of(odds)).then_some(());
            let spans = scan(&text, context, find);
            prop_assert!(spans.iter().all(|span| !span.range.is_empty()));
            prop_assert_eq!(spans.into_iter().map(|span| &text[span.range]).collect::<String>(), &*text);
        }
    }
}
