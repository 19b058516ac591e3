//! The layout of the screens that have no board: a title with buttons, over a body.

use iced::widget::{Row, column, container, row, text};
use iced::{Center, Element, Fill};

use super::action::Action;
use super::art::Icon;
use super::context::Context;
use super::notice;
use super::parts::GAP;
use super::tool::Tool;

const WIDEST: f32 = 1180.0;
pub(super) const BAR: f32 = 44.0;

/// The width that the body gets.
pub(super) fn width(context: Context) -> f32 {
    WIDEST.min(context.size.width - 2.0 * context.margin())
}

pub(super) fn view<'a, Message: From<Action> + Clone + 'a>(
    context: Context<'a>,
    title: &'a str,
    back: Message,
    buttons: Row<'a, Message>,
    body: impl Into<Element<'a, Message>>,
) -> Element<'a, Message> {
    let back = Tool::new("", back).icon(Icon::BACK).tip("Back", "Escape").raised().square(BAR);
    let bar = row![
        back,
        text(title).size(if context.size.width < 360.0 { 20 } else { 24 }).width(Fill),
        buttons.spacing(6)
    ];
    let head = column![bar.spacing(12).align_y(Center)].extend(notice::cards(context)).spacing(GAP);
    let page = column![head, body.into()].spacing(GAP + 2.0).width(width(context));
    container(page).padding(context.margin()).center_x(Fill).height(Fill).into()
}
