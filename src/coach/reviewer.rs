//! Finds a game's mistakes and its turning point. The numbers are set by hand, so that the default game takes a second or two.

use std::collections::BTreeMap;

use super::adviser::Adviser;
use super::assessment::{Assessment, Assessor};
use super::explanation::{COSTLY, Explanation, Finding};
use super::tactics::keeps_win;
use super::{Coach, Finish, Mistake, MistakeKind, Review};
use crate::rules::{Cell, Game, Outcome, Replay};
use crate::search::Limits;
use crate::search::method::is_solvable;
use crate::search::position::Position;
use crate::search::solver::bitboard;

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
/// For the turning point, a move that only a deep plan punishes counts with this part of its cost.
const DEEP_WEIGHT: f32 = 0.5;
/// Beyond the solver, this many of the costliest mistakes get the engine's lines.
const MOST_THOROUGH: usize = 4;
/// With up to this many empty cells, they all do.
const FEW_CELLS: usize = 30;
/// The tree's own work on two moves that it compares.
const COMPARING: u64 = 100_000;
/// On a bitboard with up to this many empty cells, a move is flagged only with a proof, since anybody
/// with more time could check an estimate.
const CHECKABLE_CELLS: usize = 56;
/// The parts of the time that have gone after the first look, and after the search for short losses.
const PROGRESS: [f32; 2] = [0.5, 0.6];

pub(super) fn review(coach: &Coach, game: &Game, mut progress: impl FnMut(f32)) -> Review {
    let (least, most) = MATE_NODES_EACH;
    let nodes = (MATE_NODES / game.ply().max(1) as u64).clamp(least, most);
    let mut adviser = Adviser::new(coach, game.rules(), nodes);
    let mut reviewer = Reviewer {
        coach,
        game,
        board: game.clone(),
        chances: adviser.forecaster.course(coach, game),
        adviser,
        assessments: BTreeMap::new(),
        findings: BTreeMap::new(),
    };
    let [assessed, searched] = PROGRESS;
    reviewer.assess(|part| progress(part * assessed));
    reviewer.find_proven_mistakes(|part| progress(assessed + part * (searched - assessed)));
    reviewer.find_doubtful_moves(|_| true, LARGE_COST, SECOND_LOOKS);
    reviewer.find_a_losers_mistake();
    let (mistakes, turning_point) =
        reviewer.explain(|part| progress(searched + part * (1.0 - searched)));
    progress(1.0);
    let share = |ply| Some(reviewer.assessments.get(&ply)?.best.share);
    Review {
        turning_point,
        mistakes,
        finish: Finish::of(coach, &mut Position::of(game)),
        shares: (0..game.ply()).map(share).collect(),
        proven: (0..game.ply()).map(|ply| reviewer.proven(ply)).chain([game.outcome()]).collect(),
        chances: reviewer.chances,
    }
}

/// Here a move goes by the number of moves before it.
struct Reviewer<'a> {
    coach: &'a Coach,
    game: &'a Game,
    /// At the move being looked at.
    board: Game,
    chances: Vec<Option<Vec<f32>>>,
    adviser: Adviser<'a>,
    assessments: BTreeMap<usize, Assessment>,
    findings: BTreeMap<usize, Finding>,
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
        let assessment = self.adviser.assessor.assess(&mut self.board, played, work)?;
        self.assessments.insert(ply, assessment);
        Some(assessment)
    }

    /// With two players it goes backwards: late positions are soon solved, which helps with the
    /// earlier ones and leaves them more of the work.
    fn assess(&mut self, mut progress: impl FnMut(f32)) {
        let (end, is_crowd) = (self.game.ply(), self.game.rules().players() > 2);
        let (all, most) =
            if is_crowd { (WORK_IN_A_CROWD, MOST_WORK_IN_A_CROWD) } else { (WORK, MOST_WORK) };
        let count = self
            .adviser
            .assessor
            .affordable_moves(self.game, all)
            .clamp(1, MOST_ASSESSED)
            .min(end as u64) as usize;
        for done in (0..count).take_while(|_| !self.coach.stop.is_stopped()) {
            let work = all.saturating_sub(self.adviser.assessor.spent()) / (count - done) as u64;
            self.assess_move(
                if is_crowd { end - count + done } else { end - 1 - done },
                work.min(most),
            );
            progress(
                (self.adviser.assessor.spent() as f32 / all as f32)
                    .clamp(done as f32 / count as f32, 1.0),
            );
        }
    }

    /// What a move cost of its player's chances.
    fn cost(&self, ply: usize) -> f32 {
        let own = |at: usize| Some(self.chances[at].as_ref()?[self.game.mover_at(ply).index()]);
        own(ply).zip(own(ply + 1)).map_or(0.0, |(before, after)| before - after)
    }

    fn proven(&self, ply: usize) -> Option<Outcome> {
        let (bounds, mover) = (self.assessments.get(&ply)?.best.bounds, self.game.mover_at(ply));
        let rules = self.game.rules();
        match (bounds.low, bounds.high) {
            (1.., _) => Some(Outcome::Won(mover)),
            (_, ..0) if rules.players() == 2 => Some(Outcome::Won(rules.player_after(mover))),
            (0, 0) => Some(Outcome::Draw),
            _ => None,
        }
    }

    fn flag(&mut self, ply: usize, kind: MistakeKind, assessment: Assessment) {
        let (assessment, cost) = (Some(assessment), self.cost(ply));
        self.findings.insert(ply, Finding { kind, assessment, danger: None, cost });
    }

    fn find_proven_mistakes(&mut self, mut progress: impl FnMut(f32)) {
        let (plies, mut position) = (self.game.ply(), Position::at_start_of(self.game));
        for ply in (0..plies).take_while(|_| !self.coach.stop.is_stopped()) {
            if let Some(finding) = self.proven_mistake(&mut position) {
                self.findings.insert(ply, finding);
            }
            position.play(self.game.history()[ply]);
            progress(ply as f32 / plies as f32);
        }
    }

    fn proven_mistake(&mut self, position: &mut Position) -> Option<Finding> {
        let (ply, game) = (position.ply(), position.game());
        let (played, assessment) = (self.game.history()[ply], self.assessments.get(&ply).copied());
        let (cost, has_win) = (self.cost(ply), position.winning_move().is_some());
        let is_slip = |it: Assessment| it.best.beats(it.played);
        let is_quicker = !has_win && assessment.is_some_and(|it| self.wastes_chances(game, it));
        let tactician = &mut self.adviser.tactician;
        tactician.forget();
        if has_win && keeps_win(position, played) {
            return None;
        }
        let danger = tactician.danger_after(position, played).ok().flatten();
        let danger = danger.filter(|&goal| {
            has_win || matches!(tactician.ask().best_move(position, goal), Ok(Some(_)))
        });
        let kind = match danger {
            _ if has_win => MistakeKind::MissedWin,
            Some(_) => MistakeKind::AllowedForcedWin,
            None if assessment.is_some_and(is_slip) => MistakeKind::WorseResult,
            None => is_quicker.then_some(MistakeKind::QuickerLoss)?,
        };
        Some(Finding { kind, assessment, danger, cost })
    }

    /// Whether a move in a lost position loses sooner than it had to, and cost chances that the
    /// recommended one would have kept.
    fn wastes_chances(&mut self, game: &Game, it: Assessment) -> bool {
        if it.points_lost() == 0 || self.cost(game.ply()) < COSTLY {
            return false;
        }
        let moves = self.adviser.assessor.worths(game, SECOND_LOOK);
        let advice = self.adviser.recommend(game, (it.best_cell, it.best), &moves);
        let played = self.game.history()[game.ply()];
        let [kept, left] = [advice, played].map(|cell| self.adviser.chances_after(game, cell));
        kept - left >= COSTLY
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
                is_eligible(ply) && !self.findings.contains_key(&ply) && is_suspect(ply, it)
            })
            .map(|(&ply, it)| (ply, it.cost()))
            .collect();
        suspects.sort_by(|a, b| b.1.total_cmp(&a.1));
        for &(ply, _) in suspects.iter().take(looks) {
            for _ in 0..ALTERNATIVES {
                let Some(mut again) = self.assess_move(ply, SECOND_LOOK) else { break };
                if again.best.beats(again.played) {
                    self.flag(ply, MistakeKind::WorseResult, again);
                    break;
                } else if !is_suspect(ply, &again) {
                    break;
                }
                // The better move gets as close a look. If it fails too, the engine now knows.
                let checked = self.adviser.assessor.worth_after(
                    &mut self.board,
                    again.best_cell,
                    SECOND_LOOK,
                );
                again.best.share =
                    checked.map_or(again.best.share, |it| it.share.min(again.best.share));
                if is_suspect(ply, &again) {
                    if self.is_checkable() {
                        self.confirm(ply, again);
                    } else if self.looks_worse(ply, again, least_cost / 2.0) {
                        self.flag(ply, MistakeKind::Doubtful, again);
                    }
                    break;
                }
            }
        }
    }

    fn is_checkable(&self) -> bool {
        let is_small =
            self.board.empty_cells() <= CHECKABLE_CELLS && !self.game.rules().is_misere();
        is_solvable(&self.board) || (is_small && bitboard::supports(self.game.rules()))
    }

    /// Flags a move only if the solver proves that it gets a worse result than the better one.
    fn confirm(&mut self, ply: usize, mut it: Assessment) {
        it.played = self.adviser.assessor.settle(
            &self.board,
            self.game.history()[ply],
            it.played,
            CONFIRMING,
        );
        if it.played.bounds.high <= 0 {
            it.best = self.adviser.assessor.settle(&self.board, it.best_cell, it.best, CONFIRMING);
        }
        if it.best.beats(it.played) {
            self.assessments.insert(ply, it);
            self.flag(ply, MistakeKind::WorseResult, it);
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
        Assessor::new(self.coach).search(&self.board, COMPARING, limits).is_some_and(|analysis| {
            let [best, played] =
                cells.map(|cell| analysis.score_of(rules.placement().move_to(cell)).estimate());
            best - played >= by
        })
    }

    fn is_losers(game: &Game, ply: usize) -> bool {
        matches!(game.outcome(), Some(Outcome::Won(winner)) if winner != game.mover_at(ply))
    }

    /// Whether a loser's move may have left them worse off than a draw.
    fn is_losing(&self, ply: usize) -> bool {
        Self::is_losers(self.game, ply)
            && self.assessments.get(&ply).is_none_or(|it| it.played.bounds.low < 0)
    }

    /// A loss with no mistake that cost much still gets a turning point, if a move was better.
    fn find_a_losers_mistake(&mut self) {
        let game = self.game;
        let costs = self.findings.keys().filter(|&&ply| self.is_losing(ply));
        let most = costs.map(|&ply| self.cost(ply)).reduce(f32::max);
        let is_candidate = |&(&ply, it): &(&usize, &Assessment)| {
            Self::is_losers(game, ply)
                && it.points_lost() > 0
                && !self.findings.contains_key(&ply)
                && most.is_none_or(|most| self.cost(ply) > COSTLY.max(most / DEEP_WEIGHT))
        };
        let quicker = self.assessments.iter().filter(is_candidate);
        if let Some((&ply, &it)) =
            quicker.max_by(|a, b| self.cost(*a.0).total_cmp(&self.cost(*b.0)))
        {
            self.flag(ply, MistakeKind::QuickerLoss, it);
        } else if most < Some(COSTLY) && self.find_start_of_proven_loss().is_none() {
            self.find_doubtful_moves(|ply| Self::is_losers(game, ply), SMALL_COST, 3);
        }
    }

    /// Beyond the solver, a closer look often proves the loss a move or two earlier. This goes back
    /// from where the proofs begin, and flags the first move that had an alternative not known to lose.
    fn find_start_of_proven_loss(&mut self) -> Option<()> {
        let game = self.game;
        let own = (0..game.ply()).rev().filter(|&ply| Self::is_losers(game, ply));
        let is_lost =
            |ply: &usize| self.assessments.get(ply).is_some_and(|it| it.best.bounds.high < 0);
        let is_open = |&ply: &usize| game.rules().players() == 2 && self.proven(ply).is_none();
        for ply in Vec::from_iter(own.skip_while(is_lost).take_while(is_open).take(SECOND_LOOKS)) {
            let it =
                self.assess_move(ply, 2 * SECOND_LOOK).filter(|it| it.played.bounds.high < 0)?;
            if it.best.bounds.high >= 0 && it.best_cell != game.history()[ply] {
                let is_new = !self.findings.contains_key(&ply) && !self.is_checkable();
                return is_new.then(|| self.flag(ply, MistakeKind::Doubtful, it));
            }
        }
        None
    }

    /// Returns the mistakes, and the number of the move that is the turning point.
    fn explain(&mut self, mut progress: impl FnMut(f32)) -> (Vec<Mistake>, Option<usize>) {
        let (mut position, mut explained) = (Position::of(self.game), BTreeMap::new());
        let mut costliest: Vec<_> = self.findings.keys().copied().collect();
        costliest.sort_by(|&a, &b| self.cost(b).total_cmp(&self.cost(a)));
        costliest.sort_by_key(|&ply| !Self::is_losers(self.game, ply));
        costliest.truncate(MOST_THOROUGH);
        let findings = self.findings.iter().rev().take_while(|_| !self.coach.stop.is_stopped());
        for (done, (&ply, &finding)) in findings.enumerate() {
            position.rewind(ply);
            self.adviser.tactician.forget();
            let is_cheap =
                is_solvable(position.game()) || position.game().empty_cells() <= FEW_CELLS;
            let is_thorough = is_cheap || costliest.contains(&ply);
            let later = &self.game.history()[ply..];
            let explanation =
                Explanation::of(finding, is_thorough, &mut self.adviser, &mut position, later);
            explained.extend(explanation.map(|it| (ply, it)));
            progress(done as f32 / self.findings.len() as f32);
        }
        let turning_point = self.turning_point(&explained);
        let mistakes = explained.into_iter().filter_map(|(ply, mut explanation)| {
            // A game that only a deep plan decided is told by that plan.
            explanation.is_taught |= turning_point == Some(ply);
            position.replay(&self.game.history()[..ply]);
            let matters = explanation.is_taught || explanation.kind != MistakeKind::QuickerLoss;
            matters.then(|| explanation.mistake(self.coach, &position))
        });
        (mistakes.collect(), turning_point.map(|ply| ply + 1))
    }

    /// The costliest mistake among those that can be explained. A game that nobody has won has
    /// one only if that changed the result, or cost much.
    fn turning_point(&self, explained: &BTreeMap<usize, Explanation>) -> Option<usize> {
        let is_won = matches!(self.game.outcome(), Some(Outcome::Won(_)));
        let counts = |&(&ply, it): &(&usize, &Explanation)| match is_won {
            true => Self::is_losers(self.game, ply),
            false => self.cost(ply) >= COSTLY || it.kind == MistakeKind::WorseResult,
        };
        let rank = |(&ply, it): (&usize, &Explanation)| {
            let has_idea = it.win.as_ref().is_some_and(|win| win.idea.is_some());
            (has_idea, self.cost(ply) * if it.is_taught { 1.0 } else { DEEP_WEIGHT }, ply)
        };
        let ranks = explained.iter().filter(counts).map(rank);
        ranks.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., ply)| ply)
    }
}
