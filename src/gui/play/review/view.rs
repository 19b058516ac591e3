//! The review's card: the graph, and the list of mistakes.

use iced::widget::{button, canvas, column, responsive, row, text};
use iced::{Center, Element, Fill};

use super::graph::Graph;
use super::judge::Mistake;
use super::{Note, Review};
use crate::gui::parts::{counted, faint, named};
use crate::gui::play::{Message, Session};
use crate::gui::style::Emphasis;
use crate::gui::verdict::Length;

const ROW: f32 = 26.0;

impl Review {
    pub fn view<'a>(&'a self, session: &'a Session, shown: usize) -> Element<'a, Message> {
        responsive(move |room| {
            let height = (room.height * 0.4).clamp(36.0, 120.0);
            let graph = canvas(Graph { review: self, session, shown }).width(Fill).height(height);
            // Only the rows that fit are built, and they follow the move on show.
            let rows = (((room.height - height - 22.0) / ROW) as usize).max(1);
            let before = self.mistakes.range(..shown).count();
            let first =
                before.saturating_sub(rows / 2).min(self.mistakes.len().saturating_sub(rows));
            let listed = self.mistakes.iter().skip(first).take(rows);
            let list =
                listed.filter_map(|&ply| Some(line(session, ply, self.mistake_at(ply)?, shown)));
            column![graph, row![faint(self.summary())].padding([2, 5])].extend(list).into()
        })
        .into()
    }

    fn summary(&self) -> String {
        match self.mistakes.len() {
            _ if self.done < self.notes.len() => {
                format!("Reviewing… {}%", 100 * self.done / self.notes.len())
            }
            0 => "No mistake found".to_owned(),
            count
                if self
                    .notes
                    .iter()
                    .flatten()
                    .all(|note| note.mistake().is_none() || note.is_sure()) =>
            {
                format!("{} changed the result", counted(count, "move"))
            }
            count => format!("{} found", counted(count, "likely mistake")),
        }
    }
}

fn line<'a>(session: &'a Session, ply: usize, note: &Note, shown: usize) -> Element<'a, Message> {
    let look = &session.looks()[session.game().mover_at(ply).index()];
    let fault = match note.mistake() {
        Some(Mistake::MissedWin) => "misses a win",
        Some(Mistake::Losing) => "loses",
        Some(Mistake::SeemsLosing) => "seems to lose",
        _ => "is doubtful",
    };
    let content = row![
        look.icon(18),
        text(format!("{}.", ply + 1)).size(13).width(Fill),
        faint(format!("{} {fault}", named(note.played.0))),
    ];
    button(content.spacing(6).align_y(Center).height(Fill))
        .height(ROW)
        .padding([0, 5])
        .style(Emphasis::Flat.chosen_if(ply == shown).style())
        .on_press(Message::Show(ply))
        .into()
}

impl Note {
    fn is_sure(&self) -> bool {
        matches!(self.mistake(), Some(Mistake::MissedWin | Mistake::Losing))
    }

    pub fn explanation(&self) -> String {
        let ((played, verdict), (best, better)) = (self.played, self.best);
        format!(
            "Played {}: {}. {} {}: {}.",
            named(played),
            verdict.text(Length::Full),
            if self.is_sure() { "Better was" } else { "It seems better to play" },
            named(best),
            better.text(Length::Full),
        )
    }
}
