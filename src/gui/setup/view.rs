//! The new-game screen's layout.

use iced::widget::{column, container, mouse_area, row};
use iced::{Element, Shrink, Size};

use super::{FORM, Field, Message, Setup};
use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::page;
use crate::gui::parts::{GAP, card, scrolling};
use crate::gui::style;
use crate::gui::tool::Tool;

const FORM_WIDTH: f32 = 372.0;

impl Setup {
    pub fn view<'a>(&'a self, context: Context<'a>) -> Element<'a, Message> {
        let is_valid = self.draft.rules().is_ok();
        let start =
            Tool::new("Start", Message::Start).icon(Action::PlayOn.icon()).tip("Start", "Enter");
        let start = start.main_if(true).only_if(is_valid).button(112, page::BAR);
        let file = |action, label| Tool::of(action, label).raised();
        let files = [file(Action::Open, "Open…"), file(Action::Save, "Save…").only_if(is_valid)];
        let files = files
            .into_iter()
            .filter(|_| !context.is_narrow())
            .map(|tool| tool.button(Shrink, page::BAR));
        let cards = [self.preview.view(&self.draft), self.rules(context), self.seats(context)];
        let [preview, rules, seats] = cards.map(card);
        let room = page::width(context) - FORM_WIDTH - 2.0 * GAP;
        let body: Element<_> = match room < 230.0 {
            true => scrolling(column![self.gallery(None), rules, seats, preview].spacing(GAP))
                .id(FORM)
                .into(),
            false => row![
                self.gallery(Some(Size::new(room, context.size.height - page::BAR - 42.0))),
                scrolling(column![preview, rules, seats].spacing(GAP)).id(FORM).width(FORM_WIDTH)
            ]
            .spacing(GAP + 4.0)
            .into(),
        };
        page::view(context, "New game", Message::Cancel, row(files).push(start), body)
    }

    pub(super) fn highlighted<'a>(
        &self,
        field: Field,
        content: impl Into<Element<'a, Message>>,
    ) -> Element<'a, Message> {
        let content =
            container(content).padding([2, 4]).style(style::row_outline(self.focus == field));
        mouse_area(content).on_press(Message::Focus(field)).into()
    }
}
