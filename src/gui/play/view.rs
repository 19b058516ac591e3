//! The game screen's layout: which tools and cards it has.

use iced::widget::{column, container, row, text};
use iced::{Center, Element, Fill};

use super::{Message, Play, lines, players};
use crate::gui::action::Action;
use crate::gui::art::Icon;
use crate::gui::context::Context;
use crate::gui::map::Map;
use crate::gui::parts::{card, faint, tinted};
use crate::gui::stage::Stage;
use crate::gui::tool::Tool;
use crate::gui::verdict::{Length, Verdict};

/// The heights that the cards need.
const STUDY: f32 = 136.0;
const LOW_REVIEW: f32 = 104.0;
const BEST_MOVES: f32 = 76.0;
/// In a lower window the move list waits to be asked for.
const LOWEST_WITH_LIST: f32 = 640.0;

impl Play {
    /// The cards claim their room in the order of their worth.
    pub fn view<'a>(&'a self, context: Context<'a>) -> Element<'a, Message> {
        let (headline, is_narrow) = (self.headline(context), context.is_narrow());
        let has_buttons = !headline.buttons.is_empty();
        let mut stage = Stage::new(context, headline, self.ways(), self.tools(context));
        let is_studying = self.review.is_some() || self.lines.is_some();
        let has_close_ups = self.has_close_ups(context, &mut stage);
        let mut scene = self.scene(context.preferences);
        scene.marks.has_close_ups = has_close_ups && is_narrow;
        let study_height = match &self.review {
            Some(_) if is_narrow => LOW_REVIEW,
            None if is_narrow && is_studying => context.target() + 12.0,
            _ => STUDY,
        };
        let has_study = (is_studying || self.lists_moves(context)) && stage.fits(study_height);
        let lines =
            self.lines.as_ref().filter(|it| it.has_side_lines() && stage.fits(lines::HEIGHT));
        let wants_players = match is_narrow {
            true => !(has_study || has_close_ups) || self.session.config().clock().is_some(),
            false => !is_studying,
        };
        let mut players =
            wants_players.then(|| players::Room::claim(&mut stage, context)).flatten();
        let seats = self.session.looks().len();
        players.iter_mut().for_each(|room| room.lengthen(&mut stage, seats.min(6)));
        let has_best = self.analyst.is_on && !is_narrow && stage.fits(BEST_MOVES);
        let mut map = (self.camera.needs_map() && !(is_narrow && has_buttons))
            .then(|| Map::claim(&mut stage, context, self.shown().rules()))
            .flatten();
        let is_crowded =
            has_buttons || has_study || self.camera.needs_map() || context.has_notices();
        let wants_levels = self.has_levels() && !is_studying && !(is_narrow && is_crowded);
        let has_levels = wants_levels && stage.fits(Self::level_height(context));
        if let Some(room) = &mut players {
            room.lengthen(&mut stage, seats);
            room.loosen(&mut stage);
        }
        map.iter_mut().filter(|_| !has_study).for_each(|map| map.grow(&mut stage));
        stage.banner = has_close_ups.then(|| self.close_ups(context));
        let cards = [
            has_best.then(|| card(self.best_moves()).center_y(BEST_MOVES).into()),
            has_study.then(|| stage.filling(card(self.study(context)), study_height)),
            lines.map(|lines| self.lines_card(lines)),
            players.map(|room| self.players(room, has_close_ups)),
            map.map(|map| map.view(scene.clone(), Message::Board)),
            has_levels.then(|| self.level_card(context)),
        ];
        stage.view(scene, Message::Board, cards)
    }

    /// Unless that has been chosen, where the list would crowd nothing out.
    pub fn lists_moves(&self, context: Context) -> bool {
        let has_room = !context.is_narrow() && context.size.height >= LOWEST_WITH_LIST;
        let is_usual = has_room && !self.camera.is_large() && !self.shows_result();
        context.preferences.shows_moves.unwrap_or(is_usual)
    }

    pub(super) fn tool(&self, action: Action, label: impl ToString) -> Tool<Message> {
        Tool::of(action, label).only_if(self.can(action))
    }

    fn ways(&self) -> Vec<Tool<Message>> {
        use Action::*;
        let tools = |ways: &[(Action, &str)]| {
            ways.iter().map(|&(action, label)| Tool::of(action, label)).collect::<Vec<_>>()
        };
        if self.lines.is_none() {
            return tools(&[
                (NewGame, "New"),
                (Puzzles, "Puzzles"),
                (AnalysisBoard, "Analyse"),
                (PastGames, "Games"),
                (Menu, "Menu"),
            ]);
        }
        let back = Tool::of(AnalysisBoard, "Back")
            .icon(Icon::BACK)
            .tip("Leave the analysis board", "Escape");
        [back]
            .into_iter()
            .chain(tools(&[(Edit, "Edit"), (Share, "Share"), (Menu, "Menu")]))
            .collect()
    }

    /// Only those that make sense now.
    fn tools(&self, context: Context) -> Vec<Tool<Message>> {
        use Action::*;
        let (session, preferences) = (&self.session, context.preferences);
        let has_second_row = !context.is_narrow() && self.review.is_none();
        let actions = match session.outcome() {
            _ if self.lines.is_some() && context.is_narrow() => {
                [Undo, Hint, Scores, Review, PlayOn].to_vec()
            }
            _ if self.lines.is_some() => [Undo, Hint, Scores, Threats, Review].to_vec(),
            Some(_) if has_second_row => [Undo, Scores, Threats, Moves].to_vec(),
            Some(_) => [Undo, Scores, Moves, Review, Share].to_vec(),
            None if !session.has_people() => [Pause, Step, Speed, Scores, Moves].to_vec(),
            None => {
                let is_friendly = session.levels().next().is_none();
                [
                    Undo,
                    Hint,
                    if is_friendly { OfferDraw } else { Threats },
                    Moves,
                    if session.can_redo() { Redo } else { Resign },
                ]
                .to_vec()
            }
        };
        let tool = |action| match action {
            Scores => self.tool(action, "Scores").chosen_if(self.analyst.is_on),
            Threats => self.tool(action, "Threats").chosen_if(preferences.shows_threats),
            Moves => self
                .tool(action, "Moves")
                .chosen_if(self.lists_moves(context) && self.review.is_none()),
            Review => self.tool(action, "Review").chosen_if(self.review.is_some()),
            Pause if self.pace.is_paused => self.tool(action, "Play").icon(Icon::PLAY),
            Pause => self.tool(action, "Pause"),
            Step => self.tool(action, "Step"),
            Speed => self
                .tool(action, format!("{}×", self.pace.speed()))
                .chosen_if(self.pace.speed() > 1),
            OfferDraw => self.tool(action, "Draw"),
            PlayOn => self.tool(action, "Play on"),
            Share => self.tool(action, "Share"),
            _ => self.tool(action, action.label()),
        };
        actions.into_iter().map(tool).collect()
    }

    fn best_moves(&self) -> Element<'_, Message> {
        let Some(analysis) = &self.analyst.analysis else {
            let state = match self.shown().outcome() {
                Some(_) if self.shown().ply() == 0 => "The game is over",
                Some(_) => "Step back to see the scores",
                None if self.is_waiting_for_computer() => "Waiting for the computer's move",
                None => "Analysing…",
            };
            return container(faint(state)).center(Fill).into();
        };
        let kind = if self.is_free() { "Cell" } else { "Column" };
        let lines = analysis.moves.iter().take(3).map(|&(mv, score)| {
            let verdict = Verdict::new(score, self.shown());
            let tint = move |colors| verdict.color(colors).unwrap_or(colors.faint_ink);
            let name = text(format!("{kind} {mv}")).size(13).width(Fill);
            row![name, tinted(verdict.text(Length::Full), tint).size(13)].into()
        });
        column(lines).spacing(3).padding([0, 6]).into()
    }

    fn study(&self, context: Context) -> Element<'_, Message> {
        if self.session.game().ply() == 0 && self.session.has_people() && self.lines.is_none() {
            return tips();
        }
        let side = context.target();
        let step = |action| self.tool(action, "").square(side);
        let content = match &self.review {
            // Under a board, where moves are still to be made, the board needs the room.
            Some(review) if context.is_narrow() => {
                let graph = review.view(&self.session, self.shown().ply());
                return row![step(Action::Back), graph, step(Action::Forward)]
                    .align_y(Center)
                    .into();
            }
            None if context.is_narrow() && self.lines.is_some() => return self.scrubber(side),
            Some(review) => review.view(&self.session, self.shown().ply()),
            None => self.move_list(if context.is_narrow() { 38.0 } else { 28.0 }),
        };
        column![content, self.scrubber(side)].spacing(4).into()
    }
}

/// They keep the move list's place until the first move.
fn tips<'a>() -> Element<'a, Message> {
    let tip = |(action, words): (Action, &'a str)| {
        row![action.icon().sized(20), faint(words)].spacing(10).align_y(Center).into()
    };
    let tips = [
        (Action::Hint, "Hint finds a good move, and says why."),
        (Action::Threats, "Threats marks the cells to watch."),
        (Action::Undo, "Undo takes a move back."),
    ];
    column(tips.map(tip)).spacing(16).padding([0, 10]).into()
}
