//! Remembers which entries the last query ruled out, since typing on can only rule out more.

#[derive(Default)]
pub(super) struct Sieve {
    query: String,
    is_out: Vec<bool>,
}

impl Sieve {
    /// A mark for each of the catalog's `len` entries, in its order: set for those that cannot fit
    /// `query`. The caller sets the mark of each other one that does not.
    pub fn marks(&mut self, query: &str, len: usize) -> &mut [bool] {
        let typed_on = query.strip_prefix(&self.query).is_some_and(|more| !more.is_empty());
        // A backslash is a character to be matched only until a space follows it.
        if !typed_on || self.query.ends_with('\\') {
            self.is_out.clear();
        }
        query.clone_into(&mut self.query);
        self.is_out.resize(len, false);
        &mut self.is_out
    }
}
