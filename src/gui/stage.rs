//! The layout of every screen that has a board. Its panel is beside the board or under it, and
//! holds as many cards as there is room for.

use iced::widget::{Column, column, container, opaque, row, space, stack, text};
use iced::{Center, Element, Fill, Left};

use super::action::Action;
use super::art::Look;
use super::board::{Gesture, Minimap, Scene};
use super::context::Context;
use super::notice;
use super::parts::{GAP, card, tinted};
use super::spinner::Spinner;
use super::style::Colors;
use super::tool::{Tool, buttons};

const PANEL_WIDTHS: (f32, f32) = (292.0, 340.0);
/// The height of a map that runs under the board.
const STRIP: f32 = 84.0;
const BESIDE: f32 = 20.0;
const TILE: f32 = 52.0;
const BUTTON: f32 = 44.0;
const TITLE: f32 = 44.0;
const LINE: f32 = 18.0;
/// About as many letters as a line of the panel holds.
const LETTERS: usize = 38;
/// With this much to spare, the headline has its piece in large.
const ROOMY: f32 = 70.0;
/// A panel with nothing to list grows no more than this.
const MOST_SPARE: f32 = 150.0;
/// Over a panel, the board keeps this share of the height.
const BOARD_SHARE: f32 = 0.38;

/// The state of things, and what can be done about it.
pub(super) struct Headline<Message> {
    pub look: Option<Look>,
    pub title: String,
    pub detail: Option<String>,
    pub is_busy: bool,
    pub words: Words,
    /// Row by row.
    pub buttons: Vec<Vec<Tool<Message>>>,
}

pub(super) enum Words {
    Faint(String),
    Plain(String),
    Warning(String),
    Typed(String),
}

pub(super) struct Stage<'a, Message> {
    context: Context<'a>,
    headline: Headline<Message>,
    /// To other screens. A narrow window shows the first and the last.
    ways: Vec<Tool<Message>>,
    tools: Vec<Tool<Message>>,
    /// The height that no card has claimed.
    spare: f32,
}

impl Words {
    fn text(&self) -> &str {
        let (Self::Faint(text) | Self::Plain(text) | Self::Warning(text) | Self::Typed(text)) =
            self;
        text
    }

    fn view<'a>(&self, size: f32) -> text::Text<'a> {
        let (tint, size): (fn(Colors) -> _, _) = match self {
            Self::Faint(_) => (|colors| colors.faint_ink, size),
            Self::Plain(_) => (|colors| colors.ink, size),
            Self::Warning(_) => (|colors| colors.bad, size),
            Self::Typed(_) => (|colors| colors.accent, 22.0),
        };
        tinted(self.text().to_owned(), tint).size(size).line_height(1.28).width(Fill)
    }
}

impl<'a, Message: From<Action> + Clone + 'a> Stage<'a, Message> {
    pub fn new(
        context: Context<'a>,
        headline: Headline<Message>,
        ways: Vec<Tool<Message>>,
        tools: Vec<Tool<Message>>,
    ) -> Self {
        let lines = headline.words.text().chars().count().div_ceil(LETTERS).max(3) as f32;
        let rest = match context.is_narrow() {
            true => 3.0 * LINE + GAP + BOARD_SHARE * context.size.height,
            false => TILE + GAP + lines * LINE + 3.0 * GAP + notice::height(context),
        };
        let taken = 2.0 * context.margin()
            + TITLE
            + rest
            + headline.buttons.len() as f32 * (BUTTON + GAP)
            + if tools.is_empty() { 0.0 } else { TILE + GAP };
        Self { context, headline, ways, tools, spare: context.size.height - taken }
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

    /// Beside the board, a `list` takes all the room that the cards leave.
    pub fn view(
        self,
        scene: Scene<'a>,
        on_gesture: fn(Gesture) -> Message,
        cards: Vec<Element<'a, Message>>,
        list: Option<(Element<'a, Message>, f32)>,
    ) -> Element<'a, Message> {
        let (context, margin) = (self.context, self.context.margin());
        let size = context.size.expand([-2.0 * margin; 2]);
        let wanted = scene.width_for(size.height);
        let strip = Minimap::is_strip(scene.subject.rules()).then(|| {
            let height = if context.is_narrow() { context.target() } else { STRIP };
            card(Minimap(scene.clone())).padding([2, 4]).height(height)
        });
        let board = Element::from(column![scene, strip].spacing(6)).map(on_gesture);
        let content = if context.is_narrow() {
            let list = list.map(|(list, least)| card(list).height(least).into());
            self.under(board, cards.into_iter().chain(list)).into()
        } else {
            let panel_width = (size.width - BESIDE - wanted).clamp(PANEL_WIDTHS.0, PANEL_WIDTHS.1);
            let board = container(board).width(wanted.min(size.width - BESIDE - panel_width));
            let panel = self.beside(cards, list.map(|(list, _)| list)).width(panel_width);
            Element::from(row![board, panel].spacing(BESIDE).align_y(Center))
        };
        container(content).padding(margin).center(Fill).into()
    }

    fn beside(
        self,
        cards: Vec<Element<'a, Message>>,
        list: Option<Element<'a, Message>>,
    ) -> Column<'a, Message> {
        let Self { context, headline, ways, tools, spare } = self;
        let is_roomy = list.is_none() && spare >= ROOMY;
        let (title, words) = (headline.title(context, is_roomy), headline.words.view(14.0));
        let said = match is_roomy {
            true => column![headline.look.map(|look| look.icon(60)), title, words.center()]
                .spacing(2)
                .align_x(Center),
            false if list.is_none() => column![title, words.center()].align_x(Center),
            false => column![title, words],
        };
        let said = row![space().height(TITLE + 3.0 * LINE), said].align_y(if list.is_none() {
            Center.into()
        } else {
            iced::Top
        });
        let said = if list.is_some() { container(said) } else { container(said).center_y(Fill) };
        let rows = headline.buttons.into_iter().map(|tools| buttons(tools, BUTTON));
        let head = card(column![said].extend(rows).spacing(GAP)).padding([10, 12]);
        let unused = if list.is_some() { 0.0 } else { (spare - MOST_SPARE).max(0.0) };
        column![tiles(ways)]
            .extend(notice::cards(context))
            .push(head)
            .extend(cards)
            .push(list.map(|list| card(list).height(Fill)))
            .push(tiles(tools))
            .spacing(GAP)
            .height(context.size.height - 2.0 * context.margin() - unused)
    }

    fn under(
        self,
        board: Element<'a, Message>,
        cards: impl Iterator<Item = Element<'a, Message>>,
    ) -> Column<'a, Message> {
        let Self { context, headline, ways, tools, .. } = self;
        let (mut ways, square) =
            (ways.into_iter().peekable(), |way: Tool<_>| way.raised().square(TITLE));
        let (back, last) = (ways.next_if(Tool::leads_back), ways.next_back());
        let other = ways.next().filter(|_| back.is_none());
        let title = container(headline.title(context, false)).width(Fill).clip(true);
        let bar = row![back.map(square), title, other.map(square), last.map(square)].spacing(6);
        let notices = column(notice::cards(context).map(opaque)).spacing(6);
        let words = row![space().height(3.0 * LINE - 4.0), headline.words.view(13.0).center()];
        let rows = headline
            .buttons
            .into_iter()
            .map(|tools| buttons(tools.into_iter().map(Tool::raised), BUTTON));
        column![bar, stack![board, notices], words.align_y(Center)]
            .extend(rows)
            .extend(cards)
            .push(tiles(tools))
            .spacing(6)
    }
}

impl<Message> Headline<Message> {
    fn title<'a>(&self, context: Context, is_roomy: bool) -> Element<'a, Message>
    where
        Message: 'a,
    {
        let size = match self.title.chars().count() {
            19.. => 17,
            _ if self.detail.is_some() && !is_roomy => 20,
            14.. => 22,
            _ => 26,
        };
        let title =
            text(self.title.clone()).size(size).line_height(1.15).wrapping(text::Wrapping::None);
        let detail = self.detail.clone().map(|detail| {
            tinted(detail, |colors| colors.accent).size(13).wrapping(text::Wrapping::None)
        });
        let line = row![
            self.look.filter(|_| !is_roomy).map(|look| look.icon(38)),
            column![title, detail].align_x(if is_roomy { Center.into() } else { Left }),
            self.is_busy.then_some(Spinner { is_animated: context.preferences.is_animated }),
        ];
        container(line.spacing(8).align_y(Center))
            .center_y(TITLE + if is_roomy && self.detail.is_some() { 6.0 } else { 0.0 })
            .clip(true)
            .into()
    }
}

fn tiles<'a, Message: Clone + 'a>(tools: Vec<Tool<Message>>) -> Option<Element<'a, Message>> {
    let (count, tools) = (tools.len(), tools.into_iter().map(Tool::raised));
    match count {
        0 => None,
        1 | 2 => Some(buttons(tools, TILE)),
        _ => Some(row(tools.map(|tool| tool.tile(TILE))).spacing(6).into()),
    }
}
