//! The position editor's layout, and its words on the position.

use iced::widget::{button, column, container, row, space, text};
use iced::{Center, Element, Fill};

use super::{Editor, KEYS, Message};
use crate::gui::action::Action;
use crate::gui::art::{Icon, Motif};
use crate::gui::board::{Marks, Scene, Subject};
use crate::gui::context::Context;
use crate::gui::drawing::Drawn;
use crate::gui::map::Map;
use crate::gui::parts::{card, faint, key_list, one_line, sideways};
use crate::gui::stage::{Headline, Mood, Stage, Words};
use crate::gui::style::Emphasis;
use crate::gui::tool::{Tool, arrows, stepper};
use crate::gui::wording;
use crate::{Game, PlayerId, Square};

pub(super) const PALETTE: &str = "palette";
const BRUSH: f32 = 62.0;
/// With more, the players' brushes scroll.
const MOST_BRUSHES: usize = 3;
const PADDING: f32 = 12.0;
const KEYS_HEIGHT: f32 = 21.0 * KEYS.len() as f32 + PADDING;

impl Editor {
    pub fn view<'a>(&'a self, context: Context<'a>) -> Element<'a, Message> {
        let back = Tool::new("Cancel", Message::Cancel).icon(Icon::BACK).tip("Cancel", "Escape");
        let rules = Tool::of(Action::NewGame, "Rules…").icon(Icon::SLIDERS);
        let mut ways = vec![back, Tool::of(Action::Help, "Keys")];
        ways.extend((!self.is_for_form).then(|| rules.tip("Change the rules and the seats", "N")));
        let clear = Tool::new("Clear", Message::Clear).icon(Icon::BIN).tip("Clear the board", "C");
        let tools = vec![self.tool(Action::Undo, "Undo"), self.tool(Action::Redo, "Redo"), clear];
        let (side, has_pieces) = (context.target(), self.config.rules().longest_turn() > 1);
        let mut stage = Stage::new(
            context,
            self.scene(),
            self.headline(),
            [ways, tools],
            BRUSH + side + 2.0 * PADDING,
        );
        let padding = if context.is_small() { 0.0 } else { PADDING };
        stage.needs(BRUSH + padding);
        let palette = Some(card(self.palette()).padding(padding / 2.0).into());
        let mut line = |label, value: String, step: fn(isize) -> Message, key| {
            let choice =
                stepper(arrows(step).map(|it| it.tip(label, key)), one_line(text(value)), side);
            let content =
                row![container(text(label)).padding([0, 8]).width(104), choice].align_y(Center);
            stage.needs(side + padding);
            Some(card(content).padding(padding / 2.0).into())
        };
        let mover = self.diagram().to_move().map_or("Automatic".to_owned(), |it| self.name(it));
        let mover = line("To move", mover, Message::Mover, "M");
        let pieces = self.to_place().map_or("Not known".to_owned(), |count| count.to_string());
        let pieces =
            has_pieces.then(|| line("Pieces left", pieces, Message::ToPlace, "L")).flatten();
        let map = Map::claim(&mut stage, context);
        let keys = (!context.is_small() && stage.fits(KEYS_HEIGHT))
            .then(|| stage.filling(card(key_list(KEYS)).padding([0, 12]), KEYS_HEIGHT));
        let map = map.map(|map| map.view(self.scene(), Message::Board));
        stage.view(Message::Board, [palette, mover, pieces, map, keys])
    }

    fn tool(&self, action: Action, label: &str) -> Tool<Message> {
        Tool::of(action, label).only_if(self.can(action))
    }

    fn headline(&self) -> Headline<Message> {
        const HOW: &str = "Choose a cell to put a piece there, and again to change its colour.";
        let done =
            self.tool(Action::NewGame, "Done").icon(None).tip("Start the new game here", "N");
        let main = if self.is_for_form { done } else { self.tool(Action::PlayOn, "Play") };
        let analyse = self.tool(Action::Scores, "Analyse").icon(Icon::BRANCH);
        let buttons =
            vec![vec![main.main_if(true), analyse.tip("Study it on the analysis board", "A")]];
        let (detail, words) = match self.state() {
            Ok(turn) => (Some(turn), Words::Faint(HOW.to_owned())),
            Err(problem) => (None, Words::Warning(problem)),
        };
        let words = self.aim.echo().map_or(words, Words::Typed);
        let title = "Set up a position".to_owned();
        Headline { look: None, title, detail, mood: Mood::Calm, words, buttons }
    }

    /// For a screen reader.
    pub fn news(&self) -> String {
        let (rules, square) = (self.config.rules(), |cell| self.diagram().get(cell));
        let aim = self.config.coach().read_cell(rules, self.aim.cell(), square);
        format!("Set up a position. {} {aim}", self.state().map_or_else(|it| it, |it| it + "."))
    }

    pub fn scene(&self) -> Scene<'_> {
        let (aim, diagram) = (self.aim.cell(), self.sketch.diagram());
        let preview = match self.brush {
            Square::Piece(player) if diagram.get(aim) == Square::Empty => Some((aim, player)),
            _ => None,
        };
        let ringed = self.sketch.run().to_vec();
        Scene {
            subject: Subject::Diagram(self.config.rules(), diagram),
            looks: self.looks.as_slice().into(),
            camera: self.aim.camera,
            marks: Marks { aim: Some(aim), preview, ringed, ..Marks::default() },
            is_animated: false,
        }
    }

    fn name(&self, player: PlayerId) -> String {
        wording::name(&self.config, player)
    }

    /// Whose turn it is, or what is wrong.
    fn state(&self) -> Result<String, String> {
        let rules = self.config.rules();
        let owner = self.sketch.run().first().map(|&cell| self.diagram().get(cell));
        let game = self.sketch.game().map_err(|error| match owner {
            Some(Square::Piece(it)) => {
                format!("{} already has {}.", self.name(it), rules.run_in_words())
            }
            _ => wording::misfit(error, rules),
        })?;
        let mover = self.name(game.to_move().ok_or("The board is full.")?);
        let pieces = game.pieces_to_place_text().map(|pieces| format!(", {pieces}"));
        Ok(format!("{mover} to move{}", pieces.unwrap_or_default()))
    }

    fn palette(&self) -> Element<'_, Message> {
        let rules = self.config.rules();
        let brushes = rules.player_ids().map(|player| self.brush(Square::Piece(player)));
        let share = iced::FillPortion(rules.players().min(MOST_BRUSHES) as u16);
        let pieces: Element<_> = match rules.players() {
            ..=MOST_BRUSHES => row(brushes.map(Into::into)).width(share).into(),
            _ => container(sideways(PALETTE, row(brushes.map(|it| it.width(48).into())), None))
                .width(share)
                .into(),
        };
        row![pieces, self.brush(Square::Blocked), self.brush(Square::Empty)].into()
    }

    fn brush(&self, brush: Square) -> button::Button<'_, Message> {
        let (icon, name) = match brush {
            Square::Piece(player) => (
                self.looks[player.index()].icon(30),
                wording::legible(self.config.seats()[player.index()].name(), 6),
            ),
            Square::Blocked => (Drawn((Motif::Block, 30)), "Block".to_owned()),
            Square::Empty => (Icon::ERASER.sized(30), "Eraser".to_owned()),
        };
        let count = self.sketch.count(brush).map(|count| one_line(faint(count).size(12)));
        let top = row![icon, count].align_y(iced::Bottom);
        let content = column![space().height(2), top, one_line(text(name).size(12))].spacing(2);
        let button = button(content.align_x(Center).width(Fill)).on_press(Message::Brush(brush));
        let style = Emphasis::Flat.chosen_if(brush == self.brush).style();
        button.width(Fill).height(BRUSH).padding([2, 0]).clip(true).style(style)
    }

    pub(super) fn to_place(&self) -> Option<usize> {
        self.sketch.game().ok().map(Game::to_place).or(self.sketch.diagram().to_place())
    }
}
