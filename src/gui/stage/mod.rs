//! The layout of every screen that has a board. Its panel is beside the board or under it, and
//! holds as many cards as there is room for.

mod double_click;
mod headline;

use iced::widget::{Column, Container, column, container, row, stack};
use iced::{Center, Element, Fill};

use super::action::Action;
use super::board::{Gesture, Minimap, Scene};
use super::context::Context;
use super::drawing::Drawn;
use super::notice;
use super::parts::{GAP, card, faint};
use super::tool::{Tool, buttons};
use double_click::DoubleClickGuard;
pub(super) use headline::{Headline, Mood, Words};
use headline::{Shape, TITLE};

const PANEL_WIDTHS: (f32, f32) = (300.0, 340.0);
/// The height of a map that runs under the board.
const STRIP: f32 = 72.0;
const BESIDE: f32 = 16.0;
const TILE: f32 = 52.0;
/// With this much to spare, the headline has its piece in large.
const ROOMY: f32 = 64.0;
/// Over a panel, the board keeps this share of the height.
const BOARD_SHARE: f32 = 0.38;

pub(super) struct Stage<'a, Message> {
    context: Context<'a>,
    headline: Headline<Message>,
    /// To other screens. A narrow window shows the first and the last.
    ways: Vec<Tool<Message>>,
    tools: Vec<Tool<Message>>,
    /// It goes over the board.
    pub banner: Option<Element<'a, Message>>,
    /// The height that no card has claimed.
    spare: f32,
    /// One of the cards takes that height.
    is_filled: bool,
}

impl<'a, Message: From<Action> + Clone + 'a> Stage<'a, Message> {
    pub fn new(
        context: Context<'a>,
        headline: Headline<Message>,
        ways: Vec<Tool<Message>>,
        tools: Vec<Tool<Message>>,
    ) -> Self {
        let above = if context.is_narrow() { BOARD_SHARE * context.size.height } else { TILE };
        let below = if tools.is_empty() { 0.0 } else { TILE + GAP };
        let taken = above + GAP + notice::height(context) + headline.height(context) + below;
        let spare = height(context) - taken;
        Self { context, headline, ways, tools, banner: None, spare, is_filled: false }
    }

    /// Claims the room for a card, if it is there.
    pub fn fits(&mut self, height: f32) -> bool {
        self.grows(height + GAP)
    }

    /// Claims more room for a card that has some.
    pub fn grows(&mut self, more: f32) -> bool {
        let is_there = self.spare >= more;
        self.spare -= if is_there { more } else { 0.0 };
        is_there
    }

    /// Gives a card the height that it has claimed, and beside the board all that is left too.
    pub fn filling(&mut self, card: Container<'a, Message>, claimed: f32) -> Element<'a, Message> {
        self.is_filled = true;
        if self.context.is_narrow() { card.center_y(claimed) } else { card.center_y(Fill) }.into()
    }

    pub fn view(
        mut self,
        scene: Scene<'a>,
        on_gesture: fn(Gesture) -> Message,
        cards: impl IntoIterator<Item = Option<Element<'a, Message>>>,
    ) -> Element<'a, Message> {
        let (context, margin) = (self.context, self.context.margin());
        let (size, cards) = (context.size.expand([-2.0 * margin; 2]), cards.into_iter().flatten());
        let labels = self.headline.buttons.iter().flatten().map(|tool| tool.label().to_owned());
        let guard = DoubleClickGuard(
            labels.chain(context.welcome.map(|it| it.words().to_owned())).collect(),
        );
        let wanted = scene.width_for(size.height);
        let strip = Minimap::is_strip(scene.subject.rules()).then(|| {
            let height = if context.is_small() { context.target() } else { STRIP };
            let [first, last] = [1, scene.subject.rules().width()].map(|it| faint(it).size(11));
            let map = row![first, Minimap(scene.clone()).view(on_gesture), last];
            let fit = Tool::of(Action::Fit, "").raised().chosen_if(!scene.camera.is_zoomed());
            let fit = context.is_narrow().then(|| fit.square(height));
            row![card(map.align_y(Center)).padding([2, 6]).height(height), fit].spacing(6)
        });
        let board = column![self.banner.take(), scene.view(on_gesture), strip].spacing(6);
        let content = if context.is_narrow() {
            self.under(board, cards).into()
        } else {
            let panel_width = (size.width - BESIDE - wanted).clamp(PANEL_WIDTHS.0, PANEL_WIDTHS.1);
            let board = board.width(wanted.min(size.width - BESIDE - panel_width));
            let panel = self.beside(cards).width(panel_width);
            Element::from(row![board, panel].spacing(BESIDE).align_y(Center))
        };
        stack![container(content).padding(margin).center(Fill), Drawn(guard)].into()
    }

    fn beside(self, cards: impl Iterator<Item = Element<'a, Message>>) -> Column<'a, Message> {
        let Self { context, headline, ways, tools, spare, is_filled, .. } = self;
        let shape = match is_filled {
            true => Shape::Least,
            false if spare >= ROOMY => Shape::Roomy,
            false => Shape::Rest,
        };
        column![tiles(ways)]
            .extend(notice::cards(context))
            .push(headline.card(context, shape))
            .extend(cards)
            .push(tiles(tools))
            .spacing(GAP)
            .height(height(context))
    }

    fn under(
        self,
        board: Column<'a, Message>,
        cards: impl Iterator<Item = Element<'a, Message>>,
    ) -> Column<'a, Message> {
        let Self { context, headline, ways, tools, .. } = self;
        let (mut ways, square) =
            (ways.into_iter().peekable(), |way: Tool<_>| way.raised().square(TITLE));
        let (back, last) = (ways.next_if(Tool::leads_back), ways.next_back());
        let other = ways.next().filter(|_| back.is_none());
        let title = container(headline.title(context, false)).width(Fill).clip(true);
        let bar = row![back.map(square), title, other.map(square), last.map(square)].spacing(6);
        column![bar, board, headline.caption()]
            .extend(notice::cards(context))
            .extend(cards)
            .push(tiles(tools))
            .spacing(6)
    }
}

/// In a window that is nearly square, the panel doesn't tower over the board.
fn height(context: Context) -> f32 {
    let whole = context.size.height - 2.0 * context.margin();
    if context.is_narrow() { whole } else { whole.min((0.75 * context.size.width).max(650.0)) }
}

fn tiles<'a, Message: Clone + 'a>(tools: Vec<Tool<Message>>) -> Option<Element<'a, Message>> {
    let (count, tools) = (tools.len(), tools.into_iter().map(Tool::raised));
    match count {
        0 => None,
        1 | 2 => Some(buttons(tools, TILE)),
        _ => Some(row(tools.map(|tool| tool.tile(TILE))).spacing(6).into()),
    }
}
