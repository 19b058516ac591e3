//! The layout of every screen that has a board. Its panel is beside the board or under it. It holds
//! the cards that a job needs, scrolling if it must, and as many others as there is room for.

mod headline;

use iced::widget::{Column, Container, column, container, row, stack};
use iced::{Center, Element, Fill};

use super::action::Action;
use super::board::{Gesture, Minimap, Scene};
use super::context::Context;
use super::double_click::DoubleClickGuard;
use super::drawing::Drawn;
use super::notice;
use super::parts::{GAP, card, faint, scrolling};
use super::tool::{Tool, buttons};
pub(super) use headline::{Headline, Mood, Words};
use headline::{Shape, TITLE};

const PANEL_WIDTHS: (f32, f32) = (300.0, 340.0);
/// Under the board the panel has a height in this range, whatever it says, so that the board holds still.
const PANEL_HEIGHTS: (f32, f32) = (112.0, 270.0);
/// Over a panel, the board keeps this share of the height.
const BOARD_SHARE: f32 = 0.38;
/// The height of a map that runs under the board.
const STRIP: f32 = 72.0;
const BESIDE: f32 = 16.0;
const TILE: f32 = 52.0;
const SMALL_TILE: f32 = 46.0;
const SMALL_GAP: f32 = 6.0;
/// With this much to spare, the headline has its piece in large.
const ROOMY: f32 = 64.0;

pub(super) struct Stage<'a, Message> {
    context: Context<'a>,
    scene: Scene<'a>,
    headline: Headline<Message>,
    /// To other screens. A small window shows the first and the last.
    ways: Vec<Tool<Message>>,
    tools: Vec<Tool<Message>>,
    /// It goes over the board.
    pub banner: Option<Element<'a, Message>>,
    /// The height of the words, the cards and the headline's buttons.
    panel: f32,
    /// What the cards leave of that.
    spare: f32,
    /// One of the cards takes it.
    is_filled: bool,
}

impl<'a, Message: From<Action> + Clone + 'a> Stage<'a, Message> {
    /// `wanted` is the height of the cards that the board should make way for, if they are under it.
    pub fn new(
        context: Context<'a>,
        scene: Scene<'a>,
        headline: Headline<Message>,
        [ways, tools]: [Vec<Tool<Message>>; 2],
        wanted: f32,
    ) -> Self {
        let (bar, tile) = if context.is_small() { (TITLE, SMALL_TILE) } else { (TILE, TILE) };
        let mut panel =
            height(context) - bar - GAP - if tools.is_empty() { 0.0 } else { tile + GAP };
        if context.is_narrow() {
            let beside_board =
                panel - scene.height_for(context.size.width - 2.0 * context.margin());
            let own = beside_board.min(PANEL_HEIGHTS.1 + wanted).max(PANEL_HEIGHTS.0 + wanted);
            panel = own.min(panel - BOARD_SHARE * context.size.height);
        }
        let spare = panel - notice::height(context) - headline.height(context);
        Self { context, scene, headline, ways, tools, banner: None, panel, spare, is_filled: false }
    }

    pub fn scene(&self) -> &Scene<'a> {
        &self.scene
    }

    /// Takes the room for a card that is shown in any case.
    pub fn needs(&mut self, height: f32) {
        self.spare -= height + GAP;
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

    /// Gives a card the height that it has claimed, and all that is left too.
    pub fn filling(&mut self, card: Container<'a, Message>, claimed: f32) -> Element<'a, Message> {
        self.is_filled = true;
        match self.may_scroll() {
            true => card.center_y(claimed + self.spare.max(0.0)).into(),
            false => card.center_y(Fill).into(),
        }
    }

    /// What the panel is saying. When that changes, it scrolls back to the words.
    fn subject(&self) -> String {
        format!("{:?} {}", self.context.notice.map(|it| &it.text), self.headline.words.text())
    }

    fn may_scroll(&self) -> bool {
        self.context.is_small() || self.spare < 0.0
    }

    pub fn view(
        mut self,
        on_gesture: fn(Gesture) -> Message,
        cards: impl IntoIterator<Item = Option<Element<'a, Message>>>,
    ) -> Element<'a, Message> {
        let (context, margin, scene) = (self.context, self.context.margin(), self.scene.clone());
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
            let fit = context.is_small().then(|| fit.square(height));
            row![card(map.align_y(Center)).padding([2, 6]).height(height), fit].spacing(SMALL_GAP)
        });
        let board = column![self.banner.take(), scene.view(on_gesture), strip].spacing(SMALL_GAP);
        let content = if context.is_narrow() {
            self.compact(Some(board), size.width, cards).into()
        } else {
            let least = PANEL_WIDTHS.0.min(size.width / 2.0);
            let width = (size.width - BESIDE - wanted).clamp(least, PANEL_WIDTHS.1);
            let board = board.width(wanted.min(size.width - BESIDE - width));
            let panel = if context.is_small() {
                self.compact(None, width, cards)
            } else {
                self.full(width, cards)
            };
            Element::from(row![board, panel.width(width)].spacing(BESIDE).align_y(Center))
        };
        stack![container(content).padding(margin).center(Fill), Drawn(guard)].into()
    }

    fn full(
        self,
        width: f32,
        cards: impl Iterator<Item = Element<'a, Message>>,
    ) -> Column<'a, Message> {
        let (scrolls, subject) = (self.may_scroll(), self.subject());
        let Self { context, headline, ways, tools, spare, is_filled, .. } = self;
        let shape = match is_filled || scrolls {
            true => Shape::Least,
            false if spare >= ROOMY => Shape::Roomy,
            false => Shape::Rest,
        };
        let cards = column(notice::cards(context))
            .push(headline.card(context, shape, width))
            .extend(cards)
            .spacing(GAP);
        let cards = if scrolls { scrolling(&subject, cards) } else { cards.into() };
        column![tiles(ways, TILE), container(cards).height(Fill), tiles(tools, TILE)]
            .spacing(GAP)
            .height(height(context))
    }

    /// For a phone, with the board in it if that is upright. The buttons stay put while the rest scrolls.
    fn compact(
        self,
        board: Option<Column<'a, Message>>,
        width: f32,
        cards: impl Iterator<Item = Element<'a, Message>>,
    ) -> Column<'a, Message> {
        let subject = self.subject();
        let Self { context, headline, ways, tools, panel, .. } = self;
        let (mut ways, square) =
            (ways.into_iter().peekable(), |way: Tool<_>| way.raised().square(TITLE));
        let (back, last) = (ways.next_if(Tool::leads_back), ways.next_back());
        let other = ways.next().filter(|_| back.is_none());
        let title = headline.title(context, false, width - 2.0 * (TITLE + SMALL_GAP));
        let bar = row![
            back.map(square),
            container(title).width(Fill),
            other.map(square),
            last.map(square)
        ];
        let (caption, buttons) = headline.caption();
        let cards = column(notice::cards(context)).push(caption).extend(cards).spacing(SMALL_GAP);
        let panel = column![container(scrolling(&subject, cards)).height(Fill)]
            .extend(buttons)
            .spacing(SMALL_GAP)
            .height(panel);
        column![bar.spacing(SMALL_GAP), board, panel, tiles(tools, SMALL_TILE)].spacing(SMALL_GAP)
    }
}

/// In a window that is nearly square, the panel doesn't tower over the board.
fn height(context: Context) -> f32 {
    let whole = context.size.height - 2.0 * context.margin();
    if context.is_narrow() { whole } else { whole.min((0.75 * context.size.width).max(650.0)) }
}

fn tiles<'a, Message: Clone + 'a>(
    tools: Vec<Tool<Message>>,
    height: f32,
) -> Option<Element<'a, Message>> {
    let (count, tools) = (tools.len(), tools.into_iter().map(Tool::raised));
    match count {
        0 => None,
        1 | 2 => Some(buttons(tools, height)),
        _ => Some(row(tools.map(|tool| tool.tile(height))).spacing(SMALL_GAP).into()),
    }
}
