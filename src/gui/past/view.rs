//! The layout of the past games.

use iced::widget::{Row, button, column, container, image, row, space, text};
use iced::{Center, Element, Fill, Shrink};

use super::entry::{Entry, PICTURE};
use super::{LIST, Message, Past, results};
use crate::gui::action::Action;
use crate::gui::art::Icon;
use crate::gui::context::Context;
use crate::gui::page;
use crate::gui::parts::{GAP, card, faint, scrolling, tinted};
use crate::gui::store::Results;
use crate::gui::style::{self, Colors, Emphasis};
use crate::gui::tool::Tool;

const RESULTS_WIDTH: f32 = 290.0;

impl Past {
    pub fn view<'a>(&'a self, context: Context<'a>) -> Element<'a, Message> {
        let is_stacked = context.is_narrow() || page::width(context) < 860.0;
        let rows =
            self.entries.iter().enumerate().map(|(index, entry)| self.line(index, entry, context));
        let nothing = self.entries.is_empty().then(|| container(self.nothing()).height(290));
        let list = column(rows).push(nothing).spacing(6);
        let records = context.preferences.results;
        let body: Element<_> = match is_stacked {
            _ if self.entries.is_empty() && records == Results::default() => self.nothing(),
            true => scrolling(column![results::brief(records), list].spacing(GAP)).id(LIST).into(),
            false => {
                let results = container(results::in_full(records)).width(RESULTS_WIDTH);
                row![scrolling(list).id(LIST).width(Fill), results].spacing(GAP + 4.0).into()
            }
        };
        let open = Tool::of(Action::Open, "Open a file…").raised();
        let open = if context.is_narrow() {
            open.square(page::BAR)
        } else {
            open.button(Shrink, page::BAR)
        };
        page::view(context, "Past games", Message::Close, Row::new().push(open), body)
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
            small(&entry.date)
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
        let tools: Element<_> = match (is_chosen && self.is_deleting, is_narrow) {
            (true, true) => {
                // A second tap on the bin must not delete.
                column![delete.emphasis(Emphasis::Grave).button(92, side), keep.button(92, side)]
                    .spacing(2)
                    .into()
            }
            (true, false) => {
                let delete = delete.emphasis(Emphasis::Grave).button(Shrink, side);
                row![text("Delete this game?"), delete, keep.button(Shrink, side), space()]
                    .spacing(6)
                    .align_y(Center)
                    .into()
            }
            (false, true) => {
                let first = if entry.is_unfinished { open.main_if(true) } else { review };
                column![first.square(side), delete.emphasis(Emphasis::Flat).square(side)]
                    .spacing(2)
                    .into()
            }
            (false, false) => row![
                open.button(Shrink, side),
                review.button(Shrink, side),
                delete.square(side),
                space()
            ]
            .spacing(6)
            .into(),
        };
        let line = container(row![about, tools].spacing(4).align_y(Center)).padding(5);
        card(line.style(style::row_outline(is_chosen && !is_narrow))).padding(0).into()
    }
}
