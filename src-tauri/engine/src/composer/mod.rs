//! What stands behind the composer: drafts, prompts, mentions and a session's choices.

mod choices;
mod compose;
mod drafts;
mod once;
mod prompts;
mod selection;
mod suggest;

pub use choices::check_choice;
pub use choices::choose;
pub use choices::codex_offer;
pub use choices::rate_limits;
pub use compose::compose_unattended;
pub use compose::outgoing;
pub use compose::preview_draft;
pub use compose::send_draft;
pub use compose::send_draft_once;
pub use drafts::adjacent_message;
pub use drafts::draft;
pub use drafts::message_before;
pub use drafts::save_draft;
pub use once::send_once;
pub use prompts::prompt_text;
pub use prompts::prompts;
pub use selection::select;
pub use selection::set_selection;
pub use suggest::suggest;
