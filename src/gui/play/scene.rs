//! What the board is told to draw.

use std::cell::RefMut;

use super::{Lesson, Play};
use crate::coach::Hint;
use crate::gui::board::{Marks, Scene, Subject};
use crate::gui::store::Preferences;
use crate::gui::verdict::Verdict;
use crate::gui::work::Scores;
use crate::rules::{Cell, Move, PlayerId};
use crate::search::Threat;
use crate::search::position::Position;

/// More than these would hide the position.
const LONGEST_LINE: usize = 5;
/// In smaller cells a score has no unit, and would be taken for a number of the line.
const SMALLEST_NUMBERED: f32 = 32.0;
/// Following the threats on more cells than this would hold the window up.
const LARGEST_WATCHED: usize = 40_000;

impl Play {
    pub fn scene(&self, preferences: Preferences) -> Scene<'_> {
        let game = self.shown();
        let is_aiming = self.mover().is_some()
            && self.session.has_people()
            && (self.earlier.is_none() || self.person_to_move().is_some());
        let (lesson, hint) = (self.lesson(), self.analyst.given_hint());
        let told = lesson.filter(|lesson| !lesson.is_asked());
        let pointed_at = hint.map(Hint::cells).or(told.map(|lesson| lesson.mistake.cells()));
        let analysis = self.analyst.analysis.as_ref();
        let mistaken = lesson.and_then(|lesson| game.landing(lesson.mistake.played()).ok());
        let landing = self.landing().filter(|&cell| told.is_none() && Some(cell) != mistaken);
        let marks = Marks {
            aim: (is_aiming && told.is_none()).then(|| self.aim.cell()),
            preview: landing.zip(self.person_to_move()),
            advised: hint
                .map(Hint::best)
                .or(lesson.and_then(Lesson::answer))
                .and_then(|mv| game.landing(mv).ok()),
            mistaken,
            threats: if preferences.shows_threats {
                self.threats()
            } else {
                Vec::from_iter(self.urgent)
            },
            ringed: pointed_at.unwrap_or_default().to_vec(),
            danger: preferences
                .shows_threats
                .then(|| self.turn_threat())
                .flatten()
                .map(|threat| threat.0),
            line: self.landings(self.expected_line()),
            scores: self
                .analyst
                .is_on
                .then(|| analysis.map(|a| self.scores(a)).unwrap_or_default()),
            ..Marks::default()
        };
        Scene {
            subject: Subject::Game(game),
            looks: self.session.looks().into(),
            camera: self.camera,
            marks,
            is_animated: preferences.is_animated && self.pace.speed() == 1,
        }
    }

    /// As much of it as leaves the best scores in view.
    pub(super) fn expected_line(&self) -> &[Move] {
        let Some(Scores { line, moves, .. }) = &self.analyst.analysis else { return &[] };
        let is_clear = |mv: &&Move| moves.iter().take(3).skip(1).all(|best| best.0 != **mv);
        let length = match self.is_free() {
            false => line.len(),
            true if self.camera.view().pitch < SMALLEST_NUMBERED => 1,
            true => line.iter().take_while(is_clear).count(),
        };
        &line[..length.min(line.len()).min(LONGEST_LINE)]
    }

    fn position(&self) -> RefMut<'_, Position> {
        let mut position = self.threats.borrow_mut();
        position.follow(self.shown());
        position
    }

    pub(super) fn threats(&self) -> Vec<Threat> {
        self.position().list_threats()
    }

    /// On a small board for two, spotting it is the game.
    pub(super) fn urgent_threat(&self) -> Option<Threat> {
        let rules = self.shown().rules();
        let is_wanted =
            (rules.players() > 2 || self.camera.is_large()) && rules.area() <= LARGEST_WATCHED;
        self.person_to_move()
            .filter(|_| is_wanted && self.earlier.is_none() && !self.session.is_by_hand())?;
        self.threats().into_iter().find(Threat::is_urgent)
    }

    /// Where the mover, or else the next player, would begin a win that takes several pieces of a turn.
    pub(super) fn turn_threat(&self) -> Option<(Cell, PlayerId)> {
        let mover = self.shown().to_move().filter(|_| self.shown().rules().longest_turn() > 1)?;
        let position = self.position();
        let (cell, player) = match position.winning_move() {
            Some((cell, _)) => (cell, mover),
            None => (position.first_block()?, position.next_mover()),
        };
        (!position.completes_run(cell, player)).then_some((cell, player))
    }

    /// Where some moves from the position on show would land, and whose they are.
    pub(super) fn landings(&self, moves: &[Move]) -> Vec<(Cell, PlayerId)> {
        let (game, mut line) = (self.shown(), Vec::<(Cell, PlayerId)>::new());
        for &mv in moves {
            let under = line.iter().filter(|(cell, _)| cell.column() == mv.column()).count();
            let dropped = Cell::new(mv.column(), game.pile(mv.column()) + under);
            line.push((mv.cell().unwrap_or(dropped), game.mover_at(game.ply() + line.len())));
        }
        line
    }

    fn scores(&self, analysis: &Scores) -> Vec<(Cell, Verdict)> {
        let game = self.shown();
        let scored = analysis
            .moves
            .iter()
            .filter_map(|&(mv, score)| Some((game.landing(mv).ok()?, Verdict::new(score, game))));
        scored.collect()
    }
}
