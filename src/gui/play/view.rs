//! The game screen's layout: what the board is told to draw, and which tools and cards it has.

use iced::widget::{column, row, text_input};
use iced::{Center, Element};

use super::pace::State;
use super::players::{self, Players};
use super::review::Entry;
use super::{COMMENT, Message, Play, Prompt, Welcome, best_lines, levels, move_list};
use crate::gui::action::Action;
use crate::gui::art::Icon;
use crate::gui::board::{Marks, Scene, Subject, landings};
use crate::gui::context::Context;
use crate::gui::map::Map;
use crate::gui::parts::{card, faint, text_field};
use crate::gui::stage::Stage;
use crate::gui::store::Preferences;
use crate::gui::style::Emphasis;
use crate::gui::tool::Tool;
use crate::gui::verdict::Verdict;
use crate::gui::work::Scores;
use crate::{Hint, Move, Placement, Warning};

/// The heights that the cards need.
const STUDY: f32 = 136.0;
const LOW_REVIEW: f32 = 104.0;
const LOW_LIST: f32 = 174.0;
/// In a lower window the move list waits to be asked for.
const LOWEST_WITH_LIST: f32 = 640.0;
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
        let marks = Marks { has_numbers: preferences.shows_numbers, ..marks };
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
        let warned = self.warning(preferences).map(|it| it.cell());
        let mut threats = if preferences.shows_threats || warned.is_some() {
            self.analyst.threats(game)
        } else {
            Vec::new()
        };
        threats.retain(|it| preferences.shows_threats || Some(it.cell()) == warned);
        let danger = warned.filter(|&cell| threats.iter().all(|it| it.cell() != cell));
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
        let Some(Scores { lines, moves, .. }) = &self.analyst.scores else { return &[] };
        let Some(line) = lines.first() else { return &[] };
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
        let (is_small, warning) = (context.is_small(), self.warning(context.preferences));
        let is_studying = self.review.is_some() || self.is_analysing();
        let has_study = is_studying || self.lists_moves(context);
        let has_clocks = self.session.config().clock().is_some() && !is_studying;
        let people = Players {
            session: &self.session,
            game: self.shown(),
            mover: self.active_seat(),
            winner: self.winner(),
            you: self.you(),
            is_by_hand: self.is_by_hand(),
            is_large: self.aim.camera.is_large(),
        };
        let has_close_ups =
            people.suit_close_ups(context) && !self.is_analysing() && !(is_small && has_study);
        let mut scene = self.scene(context.preferences);
        scene.marks.has_close_ups = has_close_ups && is_small;
        let study = match &self.review {
            Some(_) if is_small => LOW_REVIEW,
            None if is_small => LOW_LIST,
            _ => STUDY,
        };
        let welcome = context.welcome.filter(|_| !(is_studying || has_study && is_small));
        let extras = f32::from(has_clocks) + f32::from(welcome.is_some());
        // A large board has little enough of itself in view.
        let wanted = if has_study && !people.is_large {
            LOW_LIST
        } else {
            (extras + f32::from(has_study)) * context.target()
        };
        let tools = [self.ways(), self.tools(context, warning.as_ref())];
        let mut stage = Stage::new(context, scene.clone(), self.headline(context), tools, wanted);

        let comment =
            matches!(self.prompt, Some(Prompt::Comment)).then(|| self.comment_field(context));
        let has_best = self.analyst.is_on && (!is_small || self.is_analysing());
        let needed = [
            comment.as_ref().map(|_| context.target()),
            has_study.then_some(study),
            has_best.then(|| best_lines::height(context)),
            welcome.map(|_| Welcome::height(context)),
        ];
        needed.into_iter().flatten().for_each(|height| stage.needs(height));
        let wants_players =
            has_clocks || !(is_studying || (is_small && (has_study || has_close_ups)));
        let mut players =
            wants_players.then(|| players::Room::claim(&mut stage, context, has_clocks)).flatten();
        let seats = self.session.looks().len();
        if let Some(room) = &mut players {
            room.lengthen(&mut stage, seats.min(6));
        }
        let mut map = Map::claim(&mut stage, context);
        let wants_levels = self.has_levels() && !is_studying && welcome.is_none();
        let has_levels = wants_levels && stage.fits(levels::height(context));
        if let Some(room) = &mut players {
            room.lengthen(&mut stage, seats);
            room.loosen(&mut stage);
        }
        map.iter_mut().filter(|_| !has_study).for_each(|map| map.grow(&mut stage));
        stage.banner = has_close_ups
            .then(|| people.close_ups(context, warning.as_ref().filter(|it| it.is_urgent())));
        let cards = [
            comment,
            welcome.map(|welcome| welcome.view(context)),
            has_study.then(|| stage.filling(card(self.moves_card(context)), study)),
            has_best.then(|| {
                best_lines::view(&self.analyst, self.shown(), self.why_no_scores(), context)
            }),
            players.map(|room| people.card(room, has_close_ups)),
            map.map(|map| map.view(scene, Message::Board)),
            has_levels.then(|| levels::view(&self.session, context)),
        ];
        stage.view(Message::Board, cards)
    }

    /// Unless that has been chosen, where the list would crowd nothing out.
    pub fn lists_moves(&self, context: Context) -> bool {
        let has_room = !context.is_small() && context.size.height >= LOWEST_WITH_LIST;
        let is_usual = has_room && !self.aim.camera.is_large() && !self.shows_result();
        context.preferences.shows_moves.unwrap_or(is_usual)
    }

    pub(super) fn tool(&self, action: Action, label: impl ToString) -> Tool<Message> {
        Tool::of(action, label).only_if(self.can(action))
    }

    fn ways(&self) -> Vec<Tool<Message>> {
        use Action::*;
        let back = |message| Tool::new("Back", message).icon(Icon::BACK);
        let first = match (self.is_analysing(), &self.review) {
            (true, _) => vec![back(AnalysisBoard.into()).tip("Leave the analysis board", "Escape")],
            (false, Some(_)) => vec![back(Message::Back).tip("Leave the review", Review.keys())],
            (false, None) => vec![Tool::of(NewGame, "New"), Tool::of(Puzzles, "Puzzles")],
        };
        first.into_iter().chain([Tool::of(Menu, "Menu")]).collect()
    }

    /// Only those that this moment needs. The menu has the rest.
    fn tools(&self, context: Context, warning: Option<&Warning>) -> Vec<Tool<Message>> {
        use Action::*;
        let has_friends = self.session.friends.is_some();
        let actions: &[_] = match self.outcome() {
            _ if self.is_analysing() && self.can(DeleteLine) => {
                &[Scores, Comment, Promote, DeleteLine]
            }
            _ if self.is_analysing() => &[Scores, Comment, Review, PlayOn],
            Some(_) if self.review.is_some() && context.is_small() => &[],
            Some(_) if has_friends && context.is_small() => &[Review, AnalysisBoard, Share],
            Some(_) if has_friends => &[AnalysisBoard],
            None if self.session.is_by_link() => &[OfferDraw, Resign, Threats],
            None if has_friends => &[Undo, OfferDraw, Resign, Threats],
            Some(_) if self.review.is_some() => &[PlayOn, AnalysisBoard],
            Some(_) if context.is_small() => &[Undo, Review, Share],
            Some(_) => &[Undo, AnalysisBoard],
            None if self.has_people() && self.can(Redo) => &[Undo, Hint, Redo],
            None if self.has_people() => &[Undo, Hint, Threats],
            None if self.you().is_some() => &[Undo, Pause, Speed],
            None => &[Pause, Step, Speed],
        };
        let (speed, far) = (self.pace.speed(), warning.filter(|_| self.aim.camera.needs_map()));
        let tool = |&action| match (action, far) {
            (Threats | Redo, Some(it)) if !context.preferences.shows_threats => {
                let show = Tool::new("Show me", Message::Find(it.cell())).icon(Icon::EYE);
                show.emphasis(if it.is_urgent() { Emphasis::Grave } else { Emphasis::Main })
            }
            (Scores, _) => self.tool(action, "Scores").chosen_if(self.analyst.is_on),
            (Threats, _) => {
                self.tool(action, "Threats").chosen_if(context.preferences.shows_threats)
            }
            (Review, _) => self.tool(action, "Review").chosen_if(self.review.is_some()),
            (Pause, _) if self.pace.state == State::Running => self.tool(action, "Pause"),
            (Pause, _) => self.tool(action, "Play").icon(Icon::PLAY),
            (OfferDraw, _) => self.tool(action, "Draw"),
            (Step, _) => self.tool(action, "Step"),
            (Speed, _) => self.tool(action, format!("{speed}×")).chosen_if(speed > 1),
            (PlayOn, _) => self.tool(action, "Play on"),
            (Share, _) => self.tool(action, "Share"),
            (AnalysisBoard, _) => self.tool(action, "Analyse"),
            (Promote, _) => self.tool(action, "Promote"),
            (DeleteLine, _) => self.tool(action, "Delete"),
            _ => self.tool(action, action.label()),
        };
        actions.iter().map(tool).collect()
    }

    fn why_no_scores(&self) -> &'static str {
        match self.shown().outcome() {
            Some(_) if self.shown().ply() == 0 => "The game is over",
            Some(_) => "Step back to see the scores",
            None if self.is_waiting_for_computer() => "Waiting for the computer's move",
            None => "Analysing…",
        }
    }

    fn comment_field(&self, context: Context) -> Element<'_, Message> {
        let input = text_input("A comment on this position", self.comment()).id(COMMENT);
        let input = input.on_input(Message::Commented).on_submit(Message::Answer(false));
        text_field(input, self.comment(), context.target(), Action::Comment.into())
    }

    fn moves_card(&self, context: Context) -> Element<'_, Message> {
        if self.session.game().ply() == 0
            && self.has_people()
            && !self.is_analysing()
            && self.session.friends.is_none()
        {
            return tips();
        }
        let (side, shown) = (context.target(), self.shown().ply());
        let step = |action| self.tool(action, "").square(side);
        let row_height = if context.is_small() { 38.0 } else { 28.0 };
        let tree = self.is_analysing().then(|| self.session.table().tree());
        let content = match &self.review {
            Some(review) if context.is_small() => {
                let graph = row![step(Action::Back), review.view(shown), step(Action::Forward)];
                return graph.align_y(Center).into();
            }
            Some(review) => review.view(shown),
            None => move_list::view(self.line(), tree, self.session.looks(), shown, row_height),
        };
        let scrubber = move_list::scrubber(self.line().ply(), shown, side);
        // Where the card may be cut off, the steps come first.
        let [upper, lower] =
            if context.is_small() { [scrubber, content] } else { [content, scrubber] };
        column![upper, lower].spacing(4).into()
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
