//! `lectern-codex` against the real Codex, in both pinned versions.

/// Makes two tests of each `async fn(Version)`.
macro_rules! on_both_versions {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[tokio::test]
            async fn current() {
                super::$test(lectern_tests::Version::Current).await;
            }

            #[tokio::test]
            async fn legacy() {
                super::$test(lectern_tests::Version::Legacy).await;
            }
        }
    )*};
}

mod account;
mod chat;
mod faults;
mod history;
mod process;
mod requests;
mod turns;
