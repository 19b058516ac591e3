//! The card with the best three lines, and how deep the analysis has got.

use iced::widget::{column, container, row, text};
use iced::{Center, Element, Fill, Shrink};

use super::Message;
use super::analyst::Analyst;
use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::parts::{card, faint, list_row, one_line, tinted};
use crate::gui::tool::Tool;
use crate::gui::verdict::{Length, Verdict};
use crate::gui::work::BEST_LINES;
use crate::{Game, Move, Proof, Score};

/// More of a line than this is never in view.
const MOST_SHOWN: usize = 20;

fn row_height(context: Context) -> f32 {
    if context.is_small() { 36.0 } else { 26.0 }
}

pub(super) fn height(context: Context) -> f32 {
    BEST_LINES as f32 * row_height(context) + context.target() + 12.0
}

/// `idle` says why there are no scores.
pub(super) fn view<'a>(
    analyst: &Analyst,
    game: &Game,
    idle: &'a str,
    context: Context,
) -> Element<'a, Message> {
    let Some(scores) = &analyst.scores else {
        return card(faint(idle)).center_x(Fill).center_y(height(context)).into();
    };
    let line = |(index, (line, &(mv, score))): (usize, (&Vec<_>, _))| {
        let verdict = Verdict::new(score, game);
        let tint = move |colors| verdict.color(colors).unwrap_or(colors.faint_ink);
        let rest = Vec::from_iter(line.iter().skip(1).take(MOST_SHOWN).map(ToString::to_string));
        let content = row![
            text(Move::to_string(&mv)).size(15).width(30),
            one_line(tinted(verdict.text(Length::Full), tint)).size(13).width(76),
            container(one_line(faint(rest.join(" ")))).width(Fill).clip(true),
        ];
        list_row(content, row_height(context), false, Message::PlayThrough(index)).into()
    };
    let lines = column(scores.lines.iter().zip(&scores.moves).enumerate().map(line));
    let is_exact = |&(_, score): &(_, Score)| match score.proof() {
        Some(Proof::Win { exact, .. } | Proof::Loss { exact, .. }) => exact,
        other => other == Some(Proof::Draw),
    };
    let is_solved =
        scores.moves.len() == game.legal_moves().len() && scores.moves.iter().all(is_exact);
    let deeper = Tool::of(Action::Deeper, if analyst.is_unlimited { "Stop" } else { "Go deeper" });
    let deeper = (!is_solved).then(|| deeper.icon(None).button(Shrink, context.target()));
    let progress = match is_solved {
        true => "Solved to the end".to_owned(),
        false => format!("Depth {} · {} nodes", scores.depth, in_short(scores.nodes)),
    };
    let progress = container(one_line(faint(progress))).padding([0, 6]).width(Fill);
    let footer = row![progress, deeper].height(context.target());
    card(column![lines.height(Fill), footer.align_y(Center)]).height(height(context)).into()
}

fn in_short(count: u64) -> String {
    match count {
        ..10_000 => count.to_string(),
        10_000..1_000_000 => format!("{}k", count / 1000),
        _ => format!("{:.1}M", count as f64 / 1e6),
    }
}
