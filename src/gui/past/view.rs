//! The layout of the past games, and of a person's results against each level.

use iced::widget::{Column, Row, button, column, container, image, row, space, text};
use iced::{Center, Color, Element, Fill, FillPortion, Shrink, border};

use super::entry::{Entry, PICTURE};
use super::{LIST, Message, Past};
use crate::Level;
use crate::gui::action::Action;
use crate::gui::art::Icon;
use crate::gui::context::Context;
use crate::gui::page;
use crate::gui::parts::{GAP, card, faint, scrolling, tinted};
use crate::gui::store::{Record, Results};
use crate::gui::style::{self, Colors, Emphasis, colors};
use crate::gui::tool::{Tool, buttons};
use crate::gui::wording;

const RESULTS_WIDTH: f32 = 290.0;
const BAR: f32 = 6.0;

impl Past {
    pub fn view<'a>(&'a self, context: Context<'a>) -> Element<'a, Message> {
        let is_stacked = context.is_narrow() || page::width(context) < 860.0;
        let rows =
            self.entries.iter().enumerate().map(|(index, entry)| self.line(index, entry, context));
        let nothing = self.entries.is_empty().then(|| container(self.nothing()).height(290));
        let older = (!self.unread.is_empty() && self.entries.len() >= self.wanted).then(|| {
            let label = if self.is_read_only { "Show more games" } else { "Show older games" };
            Tool::new(label, Message::Older).raised().button(Fill, page::BAR)
        });
        let list = column(rows).push(nothing).push(older).spacing(6);
        if self.is_read_only {
            return page::view(
                context,
                self.title(),
                Message::Close,
                Row::new(),
                scrolling(LIST, list),
            );
        }
        let records = context.preferences.results;
        let body: Element<_> = match is_stacked {
            _ if self.entries.is_empty() && records == Results::default() => self.nothing(),
            true => scrolling(LIST, column![results_in_brief(records), list].spacing(GAP)),
            false => {
                let results = container(results_in_full(records)).width(RESULTS_WIDTH);
                row![scrolling(LIST, list), results].spacing(GAP + 4.0).into()
            }
        };
        let export = Tool::of(Action::Export, "Export all").only_if(!self.entries.is_empty());
        let files = [Tool::of(Action::Open, "Open or import"), export].map(Tool::raised);
        if context.is_narrow() {
            let body =
                column![container(body).height(Fill), buttons(files, page::BAR)].spacing(GAP);
            return page::view(context, self.title(), Message::Close, Row::new(), body);
        }
        let files = row(files.map(|it| it.button(Shrink, page::BAR)));
        page::view(context, self.title(), Message::Close, files, body)
    }

    fn nothing(&self) -> Element<'_, Message> {
        let words = match self.is_loaded {
            true => column![
                Icon::HISTORY.sized(44),
                text("No games yet").size(20),
                faint("Each game that you play is kept here, to take up again or to review.")
                    .center(),
                Tool::of(Action::NewGame, "New game").main_if(true).button(Shrink, page::BAR),
            ],
            false => column![faint("Looking…")],
        };
        card(words.spacing(12).align_x(Center)).padding(16).center(Fill).into()
    }

    fn line<'a>(&self, index: usize, entry: &'a Entry, context: Context) -> Element<'a, Message> {
        let (side, is_narrow, is_chosen) =
            (context.target(), context.is_narrow(), index == self.chosen);
        let picture =
            container(entry.picture.as_ref().map(|it| image(it).width(PICTURE).height(PICTURE)));
        let small = |words: &'a str| faint(words).size(12);
        let tint = |colors: Colors| match entry.is_won {
            Some(true) => colors.good,
            Some(false) => colors.bad,
            None => colors.ink,
        };
        let words = column![
            tinted(&entry.result, tint).size(16),
            text(&entry.players).size(13),
            small(&entry.rules),
            small(&entry.origin),
            entry.note.as_deref().map(small),
        ];
        let is_asked = is_chosen && self.is_deleting && is_narrow;
        let words = if is_asked { column![text("Delete this game?")] } else { words };
        let about = row![picture.center(PICTURE), container(words).width(Fill).clip(true)];
        let about = button(about.spacing(10).align_y(Center)).padding(4).width(Fill);
        let about = about.style(Emphasis::Flat.style()).on_press(Message::Open(index));
        let review =
            Tool::new("Review", Message::Review(index)).icon(Icon::GRAPH).tip("Review", "V");
        let review = review.only_if(entry.picture.is_some());
        let delete =
            Tool::new("Delete", Message::Delete(index)).icon(Icon::BIN).tip("Delete", "Delete");
        let open = Tool::new("Open", Message::Open(index)).icon(Icon::PLAY).tip("Open", "Enter");
        let keep = Tool::new("Keep", Message::Keep);
        let (is_deleting, wide) =
            (is_chosen && self.is_deleting, |it: Tool<_>| it.button(Shrink, side));
        let delete = delete.emphasis(match is_narrow {
            _ if is_deleting => Emphasis::Grave,
            true => Emphasis::Flat,
            false => Emphasis::Plain,
        });
        let stacked = |tools: [_; 2]| Element::from(column(tools).spacing(2));
        let abreast = |tools: [_; 3]| row(tools).push(space()).spacing(6).align_y(Center).into();
        let tools = match (is_deleting, is_narrow) {
            (_, true) if self.is_read_only => review.square(side),
            (_, false) if self.is_read_only => abreast([wide(open), wide(review), space().into()]),
            // A second tap on the bin must not delete.
            (true, true) => stacked([delete, keep].map(|it| it.button(92, side))),
            (true, false) => abreast([text("Delete this game?").into(), wide(delete), wide(keep)]),
            (false, true) if entry.is_unfinished => {
                stacked([open.main_if(true), delete].map(|it| it.square(side)))
            }
            (false, true) => stacked([review, delete].map(|it| it.square(side))),
            (false, false) => abreast([wide(open), wide(review), delete.square(side)]),
        };
        let line = container(row![about, tools].spacing(4).align_y(Center)).padding(5);
        card(line.style(style::row_outline(is_chosen && !is_narrow))).padding(0).into()
    }
}

type Tint = fn(Colors) -> Color;

/// Every level, with a bar under it.
fn results_in_full<'a, Message: 'a>(results: Results) -> Element<'a, Message> {
    let lines = Level::LADDER.iter().map(|&level| {
        let record = results.against(level);
        column![line(level, record), bar(record.unwrap_or_default())].spacing(4).into()
    });
    titled(column(lines).spacing(14))
}

/// Only the levels that have been played.
fn results_in_brief<'a, Message: 'a>(results: Results) -> Option<Element<'a, Message>> {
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
