//! Cards that say what has happened, without standing in the way.

use iced::widget::{column, container, row, text};
use iced::{Center, Element, Fill, Shrink};

use super::action::Action;
use super::context::Context;
use super::games::Resumable;
use super::parts::{GAP, card, counted, faint, scrolling, warning};
use super::platform::drawable;
use super::store::Target;
use super::style::{self, Emphasis};
use super::tool::Tool;

const LOWEST: f32 = 56.0;
const HIGHEST: f32 = 140.0;

pub(super) struct Notice {
    /// Good news, or a problem.
    pub text: Result<String, String>,
    /// The write that failed. The notice goes when that write next succeeds.
    pub about: Option<Target>,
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
            Ok(news) => text(drawable(news.clone())).size(13).wrapping(text::Wrapping::WordOrGlyph),
            Err(problem) => warning(drawable(problem.clone())),
        };
        closable(scrolling("notice", words.width(Fill)), Action::Dismiss)
    });
    notice.into_iter().chain(context.offer.map(|it| closable(offer(it, context), Action::Decline)))
}

/// About what the cards take of a panel.
pub(super) fn height(context: Context) -> f32 {
    let of_notice = |notice: &Notice| {
        let (Ok(text) | Err(text)) = &notice.text;
        (12.0 + 17.0 * text.len().div_ceil(32) as f32).clamp(LOWEST, HIGHEST)
    };
    let heights = [context.notice.map(of_notice), context.offer.map(|_| LOWEST)];
    heights.into_iter().flatten().map(|it| it + GAP).sum()
}

fn offer<'a, Message: From<Action> + Clone + 'a>(
    resumable: &Resumable,
    context: Context,
) -> Element<'a, Message> {
    let (title, rules) = match resumable {
        Resumable::Draft(draft) => ("Your position", draft.config.rules()),
        Resumable::Game(session) => ("Your last game", session.config().rules()),
    };
    let stage = match resumable {
        Resumable::Draft(_) => "being set up".to_owned(),
        Resumable::Game(it) if it.game().ply() > 0 => {
            format!("after {}", counted(it.game().ply(), "move"))
        }
        Resumable::Game(it) if it.game().start().is_some() => "as it was set up".to_owned(),
        Resumable::Game(_) => "at its start".to_owned(),
    };
    let summary = faint(format!("{}×{}, {stage}", rules.width(), rules.height()));
    let resume = Tool::of(Action::Resume, "Resume").icon(None).button(Shrink, context.target());
    row![column![text(title), summary].width(Fill), resume].align_y(Center).into()
}
