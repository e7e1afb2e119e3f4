//! Has JavaScriptCore collect the page's garbage early and whole.
//!
//! It counts only JavaScript's own objects, and each of those can hold far more in the DOM. Left to
//! itself, it lets a day's answers pile up in the hundreds of megabytes. WebKitGTK takes these
//! options from the environment alone, and ignores one that it does not know.

use std::env;

const OPTIONS: [(&str, &str); 6] = [
    // A whole collection takes a few milliseconds, since the page holds little.
    ("JSC_useGenerationalGC", "0"),
    ("JSC_sweepSynchronously", "1"),
    // The heap's least size, and how far it may grow before the next collection.
    ("JSC_largeHeapSize", "4000000"),
    ("JSC_smallHeapGrowthFactor", "1.25"),
    // Each frame comes as a script, which never runs again.
    ("JSC_useCodeCache", "0"),
    // The last tier of the compiler takes more time and memory than it saves the page.
    ("JSC_useFTLJIT", "0"),
];

/// The options that are in the environment, where the user had not set them already.
pub struct Options(Vec<&'static str>);

#[allow(unsafe_code)]
impl Options {
    /// Call it before the first thread starts.
    pub fn set() -> Self {
        let unset = OPTIONS.into_iter().filter(|(name, _)| env::var_os(name).is_none());
        // SAFETY: there is no other thread to read the environment.
        let set = unset.inspect(|(name, value)| unsafe { env::set_var(name, value) });
        Self(set.map(|(name, _)| name).collect())
    }

    /// Call it once the webview has started its process, so that no other program inherits them.
    pub fn remove(self) {
        for name in self.0 {
            // SAFETY: Rust's readers take a lock. For GTK's, glibc frees nothing in a removal, and
            // only closes the gap in its list.
            unsafe { env::remove_var(name) };
        }
    }
}
