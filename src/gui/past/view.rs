//! The layout of the past games, and of the results against each level.

use iced::widget::{Row, button, column, container, image, row, space, text};
use iced::{Center, Element, Fill, Shrink};

use super::entry::{Entry, PICTURE};
use super::{LIST, Message, Past};
use crate::gui::action::Action;
use crate::gui::art::Icon;
use crate::gui::context::Context;
use crate::gui::parts::{GAP, card, faint, one_line, scrolling};
use crate::gui::style::{self, Emphasis};
use crate::gui::tool::Tool;
use crate::gui::{page, wording};
use crate::players::Level;

const RESULTS_WIDTH: f32 = 290.0;

impl Past {
    pub fn view<'a>(&'a self, context: Context<'a>) -> Element<'a, Message> {
        let is_stacked = context.is_narrow() || page::width(context) < 860.0;
        let rows =
            self.entries.iter().enumerate().map(|(index, entry)| self.line(index, entry, context));
        let list = column(rows).push(self.entries.is_empty().then(|| self.nothing())).spacing(6);
        let body: Element<_> = match is_stacked {
            true => scrolling(column![results(context, true), list].spacing(GAP)).id(LIST).into(),
            false => {
                let results = container(results(context, false)).width(RESULTS_WIDTH);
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
            ],
            false => column![faint("Looking…")],
        };
        card(words.spacing(GAP).align_x(Center)).padding(16).center_x(Fill).center_y(290).into()
    }

    fn line<'a>(&self, index: usize, entry: &'a Entry, context: Context) -> Element<'a, Message> {
        let (side, is_narrow, is_chosen) =
            (context.target(), context.is_narrow(), index == self.chosen);
        let picture =
            container(entry.picture.as_ref().map(|it| image(it).width(PICTURE).height(PICTURE)));
        let small = |words: &'a str| one_line(faint(words).size(12));
        let words = column![
            one_line(text(&entry.result).size(16)),
            one_line(text(&entry.players).size(13)),
            small(&entry.rules),
            small(&entry.date)
        ];
        let about = row![picture.center(PICTURE), container(words).width(Fill).clip(true)];
        let about = button(about.spacing(10).align_y(Center)).padding(4).width(Fill);
        let about = about.style(Emphasis::Flat.style()).on_press(Message::Open(index));
        let review =
            Tool::new("Review", Message::Review(index)).icon(Icon::GRAPH).tip("Review", "V");
        let review = review.only_if(entry.picture.is_some());
        let delete =
            Tool::new("Delete", Message::Delete(index)).icon(Icon::BIN).tip("Delete", "Delete");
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
                row![text("For good?"), delete, keep.button(Shrink, side), space()]
                    .spacing(6)
                    .align_y(Center)
                    .into()
            }
            (false, true) => {
                column![review.square(side), delete.emphasis(Emphasis::Flat).square(side)]
                    .spacing(2)
                    .into()
            }
            (false, false) => {
                let open =
                    Tool::new("Open", Message::Open(index)).icon(Icon::PLAY).tip("Open", "Enter");
                row![
                    open.button(Shrink, side),
                    review.button(Shrink, side),
                    delete.square(side),
                    space()
                ]
                .spacing(6)
                .into()
            }
        };
        let line = container(row![about, tools].spacing(4).align_y(Center)).padding(3);
        card(line.style(style::row_outline(is_chosen && !is_narrow))).padding(0).into()
    }
}

/// In brief it has only the levels that have been played.
fn results<'a>(context: Context, is_brief: bool) -> Option<Element<'a, Message>> {
    let records =
        Level::LADDER.iter().map(|&level| (level, context.preferences.results.against(level)));
    let lines =
        records.filter(|(_, record)| record.is_some() || !is_brief).map(|(level, record)| {
            let record = record
                .map_or_else(|| faint("not played"), |record| text(record.to_string()).size(13));
            row![text(wording::control_name(level.into())).size(13).width(Fill), record].into()
        });
    let lines: Vec<_> = lines.collect();
    let has_any = !lines.is_empty();
    has_any.then(|| {
        card(column![text("Your results").size(16)].extend(lines).spacing(GAP))
            .padding([10, 14])
            .into()
    })
}
