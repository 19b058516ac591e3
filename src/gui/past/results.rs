//! The card with a person's results against each level.

use iced::widget::{Column, column, container, row, space, text};
use iced::{Center, Color, Element, Fill, FillPortion, border};

use crate::gui::parts::{GAP, card, faint};
use crate::gui::store::{Record, Results};
use crate::gui::style::{Colors, colors};
use crate::gui::wording;
use crate::players::Level;

const BAR: f32 = 6.0;

type Tint = fn(Colors) -> Color;

/// Every level, with a bar under it.
pub(super) fn in_full<'a, Message: 'a>(results: Results) -> Element<'a, Message> {
    let lines = Level::LADDER.iter().map(|&level| {
        let record = results.against(level);
        column![line(level, record), bar(record.unwrap_or_default())].spacing(4).into()
    });
    titled(column(lines).spacing(14))
}

/// Only the levels that have been played.
pub(super) fn brief<'a, Message: 'a>(results: Results) -> Option<Element<'a, Message>> {
    let played = |&level| Some(line(level, Some(results.against(level)?)));
    let lines = Level::LADDER.iter().filter_map(played);
    (results != Results::default()).then(|| titled(column(lines).spacing(3)))
}

fn titled<'a, Message: 'a>(lines: Column<'a, Message>) -> Element<'a, Message> {
    card(column![text("Your results").size(16), lines].spacing(GAP)).padding(14).into()
}

fn line<'a, Message: 'a>(level: Level, record: Option<Record>) -> Element<'a, Message> {
    let record = record.map_or("not played".to_owned(), |record| record.to_string());
    let name = text(wording::control_name(level.into())).size(13).width(Fill);
    row![name, faint(record).size(12)].align_y(Center).into()
}

fn bar<'a, Message: 'a>(Record { won, drawn, lost }: Record) -> Element<'a, Message> {
    let all = (won as f32 + drawn as f32 + lost as f32).max(1.0);
    let parts: [(u32, Tint); 4] = [
        (won, |colors| colors.good),
        (drawn, |colors| colors.faint_ink),
        (lost, |colors| colors.bad),
        (u32::from([won, drawn, lost] == [0; 3]), |colors| colors.control),
    ];
    let parts = parts.into_iter().filter(|part| part.0 > 0).map(|(count, tint)| {
        let share = FillPortion((100.0 * count as f32 / all).ceil() as u16);
        let style =
            move |theme: &_| container::background(tint(colors(theme))).border(border::rounded(3));
        container(space()).width(share).height(BAR).style(style).into()
    });
    row(parts).spacing(2).into()
}
