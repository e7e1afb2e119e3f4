//! What stands behind the composer: drafts, prompts, mentions, images, and a session's choices.

mod choices;
mod compose;
mod drafts;
mod images;
mod prompts;
mod selection;
mod suggest;

pub use choices::{Choice, CodexOffer};
pub use compose::{Composed, DraftProblem};
pub use drafts::{Draft, SentMessage};
pub use images::{Attached, IMAGE_EXTENSIONS};
pub use prompts::PromptInfo;
pub use selection::Selection;
pub use suggest::{Suggestion, Suggestions};
