//! The game screen's layout: what the board is told to draw, and which tools and cards it has.

use iced::widget::{column, container, row, text};
use iced::{Center, Element, Fill};

use super::mode::{AnalysisBoard, side_lines};
use super::pace::State;
use super::players::{self, Players};
use super::review::Entry;
use super::{Message, Play, Welcome, levels, move_list};
use crate::gui::action::Action;
use crate::gui::art::Icon;
use crate::gui::board::{Marks, Scene, Subject, landings};
use crate::gui::context::Context;
use crate::gui::map::Map;
use crate::gui::parts::{card, faint, tinted};
use crate::gui::stage::Stage;
use crate::gui::store::Preferences;
use crate::gui::style::Emphasis;
use crate::gui::tool::{Tool, arrows, stepper};
use crate::gui::verdict::{Length, Verdict};
use crate::gui::work::Scores;
use crate::{Hint, Move, Placement};

/// The heights that the cards need.
const STUDY: f32 = 136.0;
const LOW_REVIEW: f32 = 104.0;
const BEST_MOVES: f32 = 76.0;
/// In a lower window the move list waits to be asked for.
const LOWEST_WITH_LIST: f32 = 640.0;
const LINES: f32 = 44.0;
/// More of the expected line would hide the position.
const LONGEST_LINE: usize = 5;
/// In smaller cells a score has no unit, and would be taken for a number of the line.
const SMALLEST_NUMBERED: f32 = 32.0;

impl Play {
    pub fn scene(&self, preferences: Preferences) -> Scene<'_> {
        let (looks, camera) = (self.session.looks().into(), self.aim.camera);
        let is_animated = preferences.is_animated && self.pace.speed() == 1;
        let (game, marks) = match &self.walkthrough {
            Some(it) => (&it.game, Marks { ringed: it.cells().to_vec(), ..Marks::default() }),
            None => (self.shown(), self.marks(preferences)),
        };
        Scene { subject: Subject::Game(game), looks, camera, marks, is_animated }
    }

    fn marks(&self, preferences: Preferences) -> Marks {
        let game = self.shown();
        let is_aiming = self.mover().is_some()
            && self.has_people()
            && (!self.is_earlier() || self.person_to_move().is_some());
        let (entry, hint) = (self.entry(), self.analyst.hint());
        let told = entry.filter(|entry| !entry.is_asked());
        let pointed_at = hint.map(Hint::cells).or(told.map(|entry| entry.mistake.cells()));
        let mistaken = entry.and_then(|entry| game.landing(entry.mistake.played()).ok());
        let landing =
            self.aim.landing(game).filter(|&cell| told.is_none() && Some(cell) != mistaken);
        let advice = hint.map(Hint::best).or(entry.and_then(Entry::answer));
        let scores = self.analyst.scores.iter().flat_map(|scores| &scores.moves);
        let scores = scores
            .filter_map(|&(mv, score)| Some((game.landing(mv).ok()?, Verdict::new(score, game))));
        let (threats, danger) = match preferences.shows_threats {
            true => (self.analyst.threats(game), self.analyst.turn_threat(game).map(|it| it.0)),
            false => (Vec::from_iter(self.urgent_threat()), None),
        };
        let target = |it: &Entry| {
            let owned = |&cell: &_| Some((cell, it.mistake.winner()?));
            it.mistake.threats().iter().filter_map(owned).collect()
        };
        Marks {
            targets: told.map(target).unwrap_or_default(),
            aim: (is_aiming && told.is_none()).then(|| self.aim.cell()),
            preview: landing.zip(self.person_to_move()),
            advised: advice.and_then(|mv| game.landing(mv).ok()),
            mistaken,
            threats,
            danger,
            ringed: pointed_at.unwrap_or_default().to_vec(),
            line: landings(game, self.expected_line()),
            scores: self.analyst.is_on.then(|| scores.collect()),
            ..Marks::default()
        }
    }

    /// As much of it as leaves the best scores in view.
    pub(super) fn expected_line(&self) -> &[Move] {
        let Some(Scores { line, moves, .. }) = &self.analyst.scores else { return &[] };
        let is_clear = |mv: &&Move| moves.iter().take(3).skip(1).all(|best| best.0 != **mv);
        let length = match self.is_free() {
            false => line.len(),
            true if self.aim.camera.view().pitch < SMALLEST_NUMBERED => 1,
            true => line.iter().take_while(is_clear).count(),
        };
        &line[..length.min(line.len()).min(LONGEST_LINE)]
    }

    pub(super) fn is_free(&self) -> bool {
        self.shown().rules().placement() == Placement::Free
    }

    /// The cards claim their room in the order of their worth.
    pub fn view<'a>(&'a self, context: Context<'a>) -> Element<'a, Message> {
        let (headline, is_narrow) = (self.headline(context), context.is_narrow());
        let has_buttons = !headline.buttons.is_empty();
        let mut stage = Stage::new(context, headline, self.ways(), self.tools(context));
        let is_studying = self.review.is_some() || self.is_analysing();
        let has_room = |_: &_| !is_studying && stage.fits(Welcome::height(context));
        let welcome = context.welcome.filter(has_room);
        let people = Players {
            session: &self.session,
            game: self.shown(),
            mover: self.mover(),
            winner: self.winner(),
            you: self.you(),
            is_by_hand: self.is_by_hand(),
            is_large: self.aim.camera.is_large(),
        };
        // Under a board they take the panel's room.
        let has_close_ups = people.suit_close_ups(context)
            && !self.is_analysing()
            && (!is_narrow
                || (!is_studying
                    && !self.shows_result()
                    && stage.fits(players::close_up_height(context))));
        let mut scene = self.scene(context.preferences);
        scene.marks.has_close_ups = has_close_ups && is_narrow;
        let study_height = match &self.review {
            Some(_) if is_narrow => LOW_REVIEW,
            None if is_narrow && is_studying => context.target() + 12.0,
            _ => STUDY,
        };
        let has_study = (is_studying || self.lists_moves(context)) && stage.fits(study_height);
        let has_lines = |_: &_| !side_lines(self.session.table()).is_empty() && stage.fits(LINES);
        let lines = self.mode.analysis().filter(has_lines);
        let has_clocks = self.session.config().clock().is_some() && !self.is_analysing();
        let wants_players = match is_narrow {
            true => !(has_study || has_close_ups) || has_clocks,
            false => !is_studying,
        };
        let mut players =
            wants_players.then(|| players::Room::claim(&mut stage, context)).flatten();
        let seats = self.session.looks().len();
        players.iter_mut().for_each(|room| room.lengthen(&mut stage, seats.min(6)));
        let has_best = self.analyst.is_on && !is_narrow && stage.fits(BEST_MOVES);
        let mut map =
            if is_narrow && has_buttons { None } else { Map::claim(&mut stage, context, &scene) };
        let is_crowded =
            has_buttons || has_study || self.aim.camera.needs_map() || context.has_notices();
        let wants_levels =
            self.has_levels() && !is_studying && !(is_narrow && is_crowded) && welcome.is_none();
        let has_levels = wants_levels && stage.fits(levels::height(context));
        if let Some(room) = &mut players {
            room.lengthen(&mut stage, seats);
            room.loosen(&mut stage);
        }
        map.iter_mut().filter(|_| !has_study).for_each(|map| map.grow(&mut stage));
        stage.banner = has_close_ups.then(|| people.close_ups(context, self.urgent_threat()));
        let cards = [
            welcome.map(|welcome| welcome.view(context)),
            has_best.then(|| card(self.best_moves()).center_y(BEST_MOVES).into()),
            has_study.then(|| stage.filling(card(self.moves_card(context)), study_height)),
            lines.map(|board| self.lines_card(board)),
            players.map(|room| people.card(room, has_close_ups)),
            map.map(|map| map.view(scene.clone(), Message::Board)),
            has_levels.then(|| levels::view(&self.session, context)),
        ];
        stage.view(scene, Message::Board, cards)
    }

    /// Unless that has been chosen, where the list would crowd nothing out.
    pub fn lists_moves(&self, context: Context) -> bool {
        let has_room = !context.is_narrow() && context.size.height >= LOWEST_WITH_LIST;
        let is_usual = has_room && !self.aim.camera.is_large() && !self.shows_result();
        context.preferences.shows_moves.unwrap_or(is_usual)
    }

    pub(super) fn tool(&self, action: Action, label: impl ToString) -> Tool<Message> {
        Tool::of(action, label).only_if(self.can(action))
    }

    fn ways(&self) -> Vec<Tool<Message>> {
        use Action::*;
        let ways: &[_] = match self.is_analysing() {
            true => &[(Edit, "Edit"), (Share, "Share")],
            false => &[
                (NewGame, "New"),
                (Puzzles, "Puzzles"),
                (AnalysisBoard, "Analyse"),
                (PastGames, "Games"),
            ],
        };
        let back = Tool::of(AnalysisBoard, "Back").icon(Icon::BACK);
        let back = self.is_analysing().then(|| back.tip("Leave the analysis board", "Escape"));
        let ways =
            ways.iter().chain(&[(Menu, "Menu")]).map(|&(action, label)| Tool::of(action, label));
        back.into_iter().chain(ways).collect()
    }

    /// Only those that make sense now.
    fn tools(&self, context: Context) -> Vec<Tool<Message>> {
        use Action::*;
        let (session, preferences) = (&self.session, context.preferences);
        let has_second_row = !context.is_narrow() && self.review.is_none();
        let third = if session.computers().next().is_none() { OfferDraw } else { Threats };
        let actions: &[_] = match self.outcome() {
            _ if self.is_analysing() && context.is_narrow() => {
                &[Undo, Hint, Scores, Review, PlayOn]
            }
            _ if self.is_analysing() => &[Undo, Hint, Scores, Threats, Review],
            Some(_) if self.review.is_some() => &[PlayOn, Scores, Moves, Review, Share],
            Some(_) if has_second_row => &[Undo, Scores, Threats, Moves],
            Some(_) => &[Undo, Scores, Moves, Review, Share],
            None if self.has_people() => {
                &[Undo, Hint, third, Moves, if self.can(Redo) { Redo } else { Resign }]
            }
            None if self.you().is_some() => &[Undo, Pause, Speed, Scores, Moves],
            None => &[Pause, Step, Speed, Scores, Moves],
        };
        let (lists_moves, speed) =
            (self.lists_moves(context) && self.review.is_none(), self.pace.speed());
        let tool = |&action| match action {
            Scores => self.tool(action, "Scores").chosen_if(self.analyst.is_on),
            Threats => self.tool(action, "Threats").chosen_if(preferences.shows_threats),
            Moves => self.tool(action, "Moves").chosen_if(lists_moves),
            Review => self.tool(action, "Review").chosen_if(self.review.is_some()),
            Pause if self.pace.state == State::Running => self.tool(action, "Pause"),
            Pause => self.tool(action, "Play").icon(Icon::PLAY),
            Step => self.tool(action, "Step"),
            Speed => self.tool(action, format!("{speed}×")).chosen_if(speed > 1),
            OfferDraw => self.tool(action, "Draw"),
            PlayOn => self.tool(action, "Play on"),
            Share => self.tool(action, "Share"),
            _ => self.tool(action, action.label()),
        };
        actions.iter().map(tool).collect()
    }

    fn best_moves(&self) -> Element<'_, Message> {
        let Some(analysis) = &self.analyst.scores else {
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

    fn lines_card(&self, board: &AnalysisBoard) -> Element<'_, Message> {
        let table = self.session.table();
        let (all, fork) = (side_lines(table), board.fork(table));
        let (name, about) = match board.side_line(table).zip(self.line().moves().nth(fork)) {
            None => ("The game".to_owned(), format!("Side lines: {}", all.len())),
            Some((index, mv)) => (
                format!("Side line {} of {}", index + 1 - all.start, all.len()),
                format!("Move {} is {}", fork + 1, mv.in_words()),
            ),
        };
        let arrows = arrows(Message::ChangeLine)
            .map(|it| it.tip("Another line", "Tab").emphasis(Emphasis::Flat));
        let words = column![text(name), faint(about).size(12)].align_x(Center);
        card(stepper(arrows, words, LINES)).padding(0).into()
    }

    fn moves_card(&self, context: Context) -> Element<'_, Message> {
        if self.session.game().ply() == 0 && self.has_people() && !self.is_analysing() {
            return tips();
        }
        let (side, shown) = (context.target(), self.shown().ply());
        let scrubber = || move_list::scrubber(self.line().ply(), shown, side);
        let step = |action| self.tool(action, "").square(side);
        let row_height = if context.is_narrow() { 38.0 } else { 28.0 };
        let content = match &self.review {
            // Under a board, where moves are still to be made, the board needs the room.
            Some(review) if context.is_narrow() => {
                let graph = row![step(Action::Back), review.view(shown), step(Action::Forward)];
                return graph.align_y(Center).into();
            }
            None if context.is_narrow() && self.is_analysing() => return scrubber(),
            Some(review) => review.view(shown),
            None => move_list::view(self.line(), self.session.looks(), shown, row_height),
        };
        column![content, scrubber()].spacing(4).into()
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
        (Action::Lessons, "Lessons, in the menu, teach the ideas."),
    ];
    column(tips.map(tip)).spacing(16).padding([0, 10]).into()
}
