//! Cards that say what has happened, without standing in the way.

use iced::widget::{column, container, row, text};
use iced::{Center, Element, Fill, Shrink};

use super::action::Action;
use super::context::Context;
use super::parts::{GAP, card, counted, faint, scrolling, warning};
use super::store::Target;
use super::style::{self, Emphasis};
use super::tool::Tool;
use crate::rules::Game;

const LOWEST: f32 = 56.0;
const HIGHEST: f32 = 140.0;

pub(super) struct Notice {
    /// Good news, or a problem.
    pub text: Result<String, String>,
    /// The write that failed. The notice goes when that write next succeeds.
    pub about: Option<Target>,
}

impl From<Result<String, String>> for Notice {
    fn from(text: Result<String, String>) -> Self {
        Self { text, about: None }
    }
}

pub(super) fn cards<'a, Message: From<Action> + Clone + 'a>(
    context: Context<'a>,
) -> impl Iterator<Item = Element<'a, Message>> {
    let closable = move |content, action: Action| {
        let cross =
            Tool::new("", action.into()).icon(Action::Dismiss.icon()).emphasis(Emphasis::Flat);
        let content =
            row![container(content).padding([0, 6]).width(Fill), cross.square(context.target())];
        card(content.align_y(Center)).max_height(HIGHEST).style(style::floating).into()
    };
    let notice = context.notice.map(|notice| {
        let words = match &notice.text {
            Ok(news) => text(news).size(13).wrapping(text::Wrapping::WordOrGlyph),
            Err(problem) => warning(problem),
        };
        closable(Element::from(scrolling(words.width(Fill))), Action::Dismiss)
    });
    notice
        .into_iter()
        .chain(context.offer.map(|game| closable(offer(game, context), Action::Decline)))
}

/// About what the cards take of a panel.
pub(super) fn height(context: Context) -> f32 {
    let of_notice = |notice: &Notice| {
        let (Ok(text) | Err(text)) = &notice.text;
        (12.0 + 17.0 * text.len().div_ceil(32) as f32).clamp(LOWEST, HIGHEST)
    };
    context
        .notice
        .map(of_notice)
        .into_iter()
        .chain(context.offer.map(|_| LOWEST))
        .map(|it| it + GAP)
        .sum()
}

fn offer<'a, Message: From<Action> + Clone + 'a>(
    game: &Game,
    context: Context,
) -> Element<'a, Message> {
    let rules = game.rules();
    let stage = match game.ply() {
        0 => "as it was set up".to_owned(),
        plies => format!("after {}", counted(plies, "move")),
    };
    let summary = faint(format!("{}×{}, {stage}", rules.width(), rules.height()));
    let resume = Tool::of(Action::Resume, "Resume").icon(None).button(Shrink, context.target());
    row![column![text("Your last game"), summary].width(Fill), resume].align_y(Center).into()
}
