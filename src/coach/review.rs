//! The review of a game. The numbers are set by hand, so that the default game takes a second or two.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::assessment::{Assessment, Assessor, Worth};
use super::tactics::{Blunder, Tactician};
use super::wording::Speaker;
use super::{Coach, Mistake, MistakeKind};
use crate::rules::{Cell, Game, Outcome, Replay};
use crate::search::Limits;
use crate::search::method::is_solvable;
use crate::search::position::Position;

/// The engine's work for a whole game of two players, and the most for one move.
const WORK: u64 = 6_000_000;
const MOST_WORK: u64 = 2_000_000;
/// A crowd's game is longer, and its moves are harder to tell apart.
const WORK_IN_A_CROWD: u64 = 12_000_000;
const MOST_WORK_IN_A_CROWD: u64 = 100_000;
/// The engine looks at no more than the last so many moves.
const MOST_ASSESSED: u64 = 2000;
/// The prover's nodes for a whole game, and their range for one question.
const MATE_NODES: u64 = 2_000_000;
const MATE_NODES_EACH: (u64, u64) = (200, 30_000);
/// Estimates call a move doubtful only after a second look, which the costliest few get.
const SECOND_LOOKS: usize = 4;
const SECOND_LOOK: u64 = 400_000;
/// Where the solver has a chance, it must confirm such a move, within this many nodes a question.
const CONFIRMING: u64 = 2_000_000;
/// How many better moves may fail their own check before a move is let off.
const ALTERNATIVES: usize = 3;
/// Up to this area, proofs reach so far that they say nothing of how a position looks.
const SMALL_BOARD: usize = 128;
/// The share of the game that a doubtful move costs, and the same for a game's only mistake.
const LARGE_COST: f32 = 0.25;
const SMALL_COST: f32 = 0.04;
/// With up to this many legal moves, this work goes into listing all that keep the result.
const FEW_MOVES: usize = 16;
const LISTING: u64 = 100_000;
/// The part of the time that the first look takes.
const FIRST_LOOK: f32 = 0.7;

/// What a [`Coach`] found in a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    turning_point: Option<usize>,
    mistakes: Vec<Mistake>,
    #[serde(default)]
    shares: Vec<Option<f32>>,
}

impl Review {
    /// Everybody's mistakes, in the order of the game.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// The mistake that decided the game: a loser's last that cost their chances, or else the one
    /// that hastened the end most. A loss without a mistake has none.
    pub fn turning_point(&self) -> Option<&Mistake> {
        self.mistakes.iter().find(|mistake| Some(mistake.ply) == self.turning_point)
    }

    /// The expected share of the player to move after this many moves, with best play. Only the
    /// last 2,000 positions before a move have one, and fewer where the rules make searching slow.
    pub fn share_at(&self, ply: usize) -> Option<f32> {
        self.shares.get(ply).copied().flatten()
    }

    pub(crate) fn without(mut self, is_left_out: impl Fn(&Mistake) -> bool) -> Self {
        self.mistakes.retain(|mistake| !is_left_out(mistake));
        Self { turning_point: self.turning_point().map(Mistake::ply), ..self }
    }
}

impl Coach {
    /// Judges every move of a game, finished or not. The same game always gets the same review.
    pub fn review(&self, game: &Game) -> Review {
        self.review_with_progress(game, |_| {})
    }

    /// Reviews a game, and often reports how far it is, from 0 to 1.
    pub fn review_with_progress(&self, game: &Game, mut progress: impl FnMut(f32)) -> Review {
        let mut reviewer = Reviewer {
            coach: self,
            game,
            board: game.clone(),
            assessor: Assessor::new(self),
            assessments: BTreeMap::new(),
            mistakes: BTreeMap::new(),
        };
        reviewer.assess(|part| progress(part * FIRST_LOOK));
        reviewer
            .find_proven_mistakes(|part| progress(FIRST_LOOK + part * (1.0 - FIRST_LOOK) / 2.0));
        reviewer.find_doubtful_moves(|_| true, LARGE_COST, SECOND_LOOKS);
        reviewer.find_a_losers_mistake();
        progress(1.0);
        let share = |ply| Some(reviewer.assessments.get(&ply)?.best.share);
        Review {
            turning_point: reviewer.turning_point().map(|ply| ply + 1),
            shares: (0..game.ply()).map(share).collect(),
            mistakes: reviewer.mistakes.into_values().collect(),
        }
    }
}

/// Here a move goes by the number of moves before it.
struct Reviewer<'a> {
    coach: &'a Coach,
    game: &'a Game,
    /// At the move being looked at.
    board: Game,
    assessor: Assessor<'a>,
    assessments: BTreeMap<usize, Assessment>,
    mistakes: BTreeMap<usize, Mistake>,
}

impl Reviewer<'_> {
    /// Returns the move that was played there.
    fn go_to(&mut self, ply: usize) -> Cell {
        self.board.rewind(ply);
        let moves = &self.game.history()[self.board.ply()..ply];
        moves.iter().for_each(|&cell| Replay::play(&mut self.board, cell));
        self.game.history()[ply]
    }

    fn assess_move(&mut self, ply: usize, work: u64) -> Option<Assessment> {
        let played = self.go_to(ply);
        let assessment = self.assessor.assess(&mut self.board, played, work)?;
        self.assessments.insert(ply, assessment);
        Some(assessment)
    }

    /// With two players it goes backwards: late positions are soon solved, which helps with the
    /// earlier ones and leaves them more of the work.
    fn assess(&mut self, mut progress: impl FnMut(f32)) {
        let (end, is_crowd) = (self.game.ply(), self.game.rules().players() > 2);
        let (all, most) =
            if is_crowd { (WORK_IN_A_CROWD, MOST_WORK_IN_A_CROWD) } else { (WORK, MOST_WORK) };
        let count =
            self.assessor.affordable_moves(self.game, all).clamp(1, MOST_ASSESSED).min(end as u64)
                as usize;
        for done in (0..count).take_while(|_| !self.coach.stop.is_stopped()) {
            let work = all.saturating_sub(self.assessor.spent()) / (count - done) as u64;
            self.assess_move(
                if is_crowd { end - count + done } else { end - 1 - done },
                work.min(most),
            );
            progress(
                (self.assessor.spent() as f32 / all as f32).clamp(done as f32 / count as f32, 1.0),
            );
        }
    }

    fn find_proven_mistakes(&mut self, mut progress: impl FnMut(f32)) {
        let (plies, (least, most)) = (self.game.ply(), MATE_NODES_EACH);
        let each = (MATE_NODES / plies.max(1) as u64).clamp(least, most);
        let mut tactician = Tactician::new(self.coach, self.game.rules(), each);
        let mut position = Position::at_start_of(self.game);
        for ply in (0..plies).take_while(|_| !self.coach.stop.is_stopped()) {
            let (played, assessment) = (self.go_to(ply), self.assessments.get(&ply).copied());
            if let Some(blunder) = tactician.blunder(&mut position, played) {
                self.add_blunder(&blunder, assessment);
            } else if let Some(assessment) = assessment.filter(|it| it.best.beats(it.played)) {
                self.add_slip(MistakeKind::WorseResult, assessment);
            }
            position.play(played);
            progress(ply as f32 / plies as f32);
        }
    }

    /// Gives the costliest of some moves a second look, and flags those that still cost this much.
    fn find_doubtful_moves(
        &mut self,
        is_eligible: impl Fn(usize) -> bool,
        least_cost: f32,
        looks: usize,
    ) {
        let is_suspect = |ply: usize, it: &Assessment| {
            it.best_cell != self.game.history()[ply]
                && it.played.bounds.low < it.best.bounds.high
                && it.cost() >= least_cost
        };
        let mut suspects: Vec<_> = (self.assessments.iter())
            .filter(|&(&ply, it)| {
                is_eligible(ply) && !self.mistakes.contains_key(&ply) && is_suspect(ply, it)
            })
            .map(|(&ply, it)| (ply, it.cost()))
            .collect();
        suspects.sort_by(|a, b| b.1.total_cmp(&a.1));
        for &(ply, _) in suspects.iter().take(looks) {
            for _ in 0..ALTERNATIVES {
                let Some(mut again) = self.assess_move(ply, SECOND_LOOK) else { break };
                if again.best.beats(again.played) {
                    self.add_slip(MistakeKind::WorseResult, again);
                    break;
                } else if !is_suspect(ply, &again) {
                    break;
                }
                // The better move gets as close a look. If it fails too, the engine now knows.
                let checked =
                    self.assessor.worth_after(&mut self.board, again.best_cell, SECOND_LOOK);
                again.best.share =
                    checked.map_or(again.best.share, |it| it.share.min(again.best.share));
                if is_suspect(ply, &again) {
                    if is_solvable(&self.board) {
                        self.confirm(ply, again);
                    } else if self.looks_worse(ply, again, least_cost / 2.0) {
                        self.add_slip(MistakeKind::Doubtful, again);
                    }
                    break;
                }
            }
        }
    }

    /// Flags a move only if the solver proves that it gets a worse result than the better one.
    fn confirm(&mut self, ply: usize, mut it: Assessment) {
        it.played =
            self.assessor.settle(&self.board, self.game.history()[ply], it.played, CONFIRMING);
        if it.played.bounds.high <= 0 {
            it.best = self.assessor.settle(&self.board, it.best_cell, it.best, CONFIRMING);
        }
        if it.best.beats(it.played) {
            self.assessments.insert(ply, it);
            self.add_slip(MistakeKind::WorseResult, it);
        }
    }

    /// Where the solver's proofs end and estimates begin, even the best move seems to cost much. So
    /// on a small board the tree has to agree, with no solver behind either move.
    fn looks_worse(&mut self, ply: usize, assessment: Assessment, by: f32) -> bool {
        let (cells, rules) = ([assessment.best_cell, self.game.history()[ply]], self.game.rules());
        if assessment.played.bounds.high < 0 && rules.area() > SMALL_BOARD {
            return true;
        }
        let limits = Limits::new().tree_only().considering(&cells);
        Assessor::new(self.coach).search(&self.board, LISTING, limits).is_some_and(|analysis| {
            let [best, played] =
                cells.map(|cell| analysis.score_of(rules.placement().move_to(cell)).estimate());
            best - played >= by
        })
    }

    /// Whether a mistake may have left its player worse off than a draw.
    fn is_losing(&self, ply: usize) -> bool {
        self.assessments.get(&ply).is_none_or(|it| it.played.bounds.low < 0)
    }

    fn is_losers(game: &Game, ply: usize) -> bool {
        matches!(game.outcome(), Some(Outcome::Won(winner)) if winner != game.mover_at(ply))
    }

    /// A lost game with no mistake that lost it still gets a turning point, if a move was better.
    fn find_a_losers_mistake(&mut self) {
        let game = self.game;
        if self.mistakes.keys().any(|&ply| Self::is_losers(game, ply) && self.is_losing(ply)) {
            return;
        }
        let lost = self.assessments.iter().filter(|&(&ply, _)| Self::is_losers(game, ply));
        let shortening =
            lost.map(|(&ply, &it)| (haste(&it), ply, it)).filter(|&(haste, ..)| haste > 0);
        match shortening.max_by_key(|&(haste, ply, _)| (haste, ply)) {
            Some((_, ply, assessment)) => {
                self.go_to(ply);
                self.add_slip(MistakeKind::QuickerLoss, assessment);
            }
            None => self.find_doubtful_moves(|ply| Self::is_losers(game, ply), SMALL_COST, 3),
        }
    }

    fn turning_point(&self) -> Option<usize> {
        let is_won = matches!(self.game.outcome(), Some(Outcome::Won(_)));
        let plies =
            self.mistakes.keys().copied().filter(|&ply| !is_won || Self::is_losers(self.game, ply));
        let is_lost_by = |ply| is_won && self.is_losing(ply);
        let has_losing = plies.clone().any(is_lost_by);
        let plies = plies.filter(|&ply| !has_losing || is_lost_by(ply));
        let assessed = plies.clone().filter_map(|ply| Some((ply, self.assessments.get(&ply)?)));
        let fair = self.game.rules().fair_share();
        let is_decisive = |it: &Assessment| {
            it.cost() >= fair / 2.0 || (it.played.bounds.high < 0 && it.best.bounds.high >= 0)
        };
        let decisive = assessed.clone().rfind(|(_, it)| is_decisive(it)).map(|(ply, _)| ply);
        let costliest = assessed
            .max_by(|a, b| a.1.cost().total_cmp(&b.1.cost()).then(haste(a.1).cmp(&haste(b.1))));
        decisive.or(costliest.map(|(ply, _)| ply).or(plies.clone().next_back()).filter(|_| is_won))
    }

    fn add_blunder(&mut self, blunder: &Blunder, assessment: Option<Assessment>) {
        let mut better = blunder.better.clone();
        // To hold out longer is poor advice where another move saves the game.
        match assessment.filter(|_| blunder.kind != MistakeKind::MissedWin) {
            Some(it) if it.best.beats(it.played) => better = self.moves_as_good_as(it),
            Some(it) => better.sort_by_key(|&cell| cell != it.best_cell),
            None => {}
        }
        let text = self.speaker().blunder(blunder, better[0], assessment.as_ref());
        let cells = blunder.runs.iter().flatten().copied().chain(blunder.key);
        self.add(blunder.kind, &better, text, cells.collect());
    }

    fn add_slip(&mut self, kind: MistakeKind, assessment: Assessment) {
        let better = self.moves_as_good_as(assessment);
        self.add(kind, &better, self.speaker().slip(kind, &assessment), Vec::new());
    }

    /// The best move, and any others that are proven to get the same result.
    fn moves_as_good_as(
        &mut self,
        Assessment { best, best_cell, played }: Assessment,
    ) -> Vec<Cell> {
        let (game, mut cells) = (&self.board, vec![best_cell]);
        if best.beats(played)
            && game.legal_moves().len() <= FEW_MOVES
            && let Some(analysis) =
                self.assessor.search(game, LISTING, Limits::new().scoring_every_move())
        {
            let as_good = analysis.moves().iter().filter(|&&(_, score)| {
                Worth::of(score, game).bounds.low.signum() >= best.bounds.low.signum()
            });
            cells.extend(
                as_good
                    .filter_map(|&(mv, _)| game.landing(mv).ok())
                    .filter(|&cell| cell != best_cell),
            );
        }
        cells
    }

    fn add(&mut self, kind: MistakeKind, better: &[Cell], text: String, mut cells: Vec<Cell>) {
        let (ply, placement) = (self.board.ply(), self.game.rules().placement());
        let (player, played) = (self.board.turn(), placement.move_to(self.game.history()[ply]));
        let better = better.iter().map(|&cell| placement.move_to(cell)).collect();
        cells.sort_unstable();
        cells.dedup();
        self.mistakes
            .insert(ply, Mistake { ply: ply + 1, player, played, kind, better, text, cells });
    }

    fn speaker(&self) -> Speaker<'_> {
        Speaker { coach: self.coach, game: &self.board }
    }
}

/// The plies by which a move is proven to hasten a loss.
fn haste(Assessment { best, played, .. }: &Assessment) -> i32 {
    if best.bounds.high < 0 { best.bounds.low.saturating_sub(played.bounds.high).max(0) } else { 0 }
}
