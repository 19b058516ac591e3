//! What the game screen says and offers during Swap2.

use super::Message;
use crate::gui::session::Session;
use crate::gui::tool::Tool;
use crate::{OpeningStep, PlayerId, Swap2Choice};

/// The panel says who has which colour until there are more stones than this.
const LAST_TOLD: usize = 6;

/// For a person whose step it is, or who has just seen the colours settled.
pub(super) fn words(session: &Session, you: Option<PlayerId>) -> Option<String> {
    let table = session.table();
    session.config().opening().filter(|_| table.game().ply() <= LAST_TOLD)?;
    Some(match (table.opening_step(), you) {
        (Some(step), _) if session.is_here(table.active_seat()) => step.to_string(),
        (Some(OpeningStep::Place(_)), _) => {
            "Swap2: one places stones, and the other picks a colour.".into()
        }
        (Some(_), _) => "Swap2: a colour is being picked.".into(),
        (None, Some(PlayerId::FIRST)) => "The colours are settled: you play Black.".into(),
        (None, Some(_)) => "The colours are settled: you play White.".into(),
        (None, None) if table.is_swapped() => "The players have changed colours.".into(),
        (None, None) => "The players keep their colours.".into(),
    })
}

/// Each has its number as its key.
pub(super) fn buttons(choices: &[Swap2Choice]) -> Vec<Tool<Message>> {
    let button = |(key, &choice): (usize, &Swap2Choice)| {
        let label = choice.to_string();
        Tool::new(label.trim_start_matches("Take "), Message::Choose(choice))
            .tip(choice, key)
            .main_if(true)
    };
    (1..).zip(choices).map(button).collect()
}

/// The keys, for a screen reader.
pub(super) fn keys(choices: &[Swap2Choice]) -> String {
    let keys = (1..).zip(choices).map(|(key, choice)| format!("{key}: {choice}."));
    Vec::from_iter(keys).join(" ")
}
