//! Explains a move that a review has flagged: what was better, and the line that shows why.

use super::adviser::{Adviser, turns_to};
use super::assessment::{Assessment, Worth};
use super::forced_win::{ForcedWin, Idea, Theme, is_under};
use super::hint::{Reason, blocked_run, quiet_reason};
use super::tactics::{
    Defences, MOST_TRIED, SHORT, fullest_window, keeps_win, threats, winning_cells,
};
use super::wording::Speaker;
use super::{Coach, Mistake, MistakeKind, Tip};
use crate::rules::{Cell, Placement, Replay};
use crate::search::position::Position;
use crate::search::prover::Goal;

/// A move that costs this much of its player's chances matters against ordinary players too.
pub(super) const COSTLY: f32 = 0.06;
/// The same where only a deep plan punishes it.
const VERY_COSTLY: f32 = 0.12;
/// In a lost position, moves whose chances are within this of the recommended one's are as good.
const NEAR: f32 = 0.03;
/// The work for each of a position's moves. Set by hand.
const LISTING: u64 = 3_000_000;
/// On a large board, no more better moves than this are checked for a later loss.
const MOST_CHECKED: usize = 6;

/// A move that is known to be a mistake.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub kind: MistakeKind,
    pub assessment: Option<Assessment>,
    /// The short win that it gives a rival.
    pub danger: Option<Goal>,
    /// What it cost of its player's chances.
    pub cost: f32,
}

/// The winner's answer to a mistake, and what it does on the board.
pub(super) struct Refutation {
    pub cell: Cell,
    pub reason: Reason,
    pub run: Vec<Cell>,
}

impl Refutation {
    /// The second move of a long line that the next player wins, with a piece a turn.
    fn in_line(win: &ForcedWin, position: &mut Position) -> Option<Self> {
        let (rules, &[played, cell, ..]) = (position.rules(), &win.line[..]) else { return None };
        let applies = rules.longest_turn() == 1 && !rules.is_misere() && !win.is_short();
        (applies && win.winner == position.next_mover()).then_some(())?;
        position.play(played);
        let block = blocked_run(position, cell).map(|(rival, run)| (Reason::Blocks(rival), run));
        let (reason, run) = block.unwrap_or_else(|| quiet_reason(position, cell));
        position.undo();
        Some(Self { cell, reason, run })
    }

    pub fn is_block(&self) -> bool {
        matches!(self.reason, Reason::Blocks(_))
    }
}

/// All that the words about a mistake rest on.
pub(super) struct Explanation {
    pub kind: MistakeKind,
    /// Whether it gets the searches that take long. Beyond the solver, few of a game's mistakes can.
    is_thorough: bool,
    pub played: Cell,
    /// What is known of the move played, and of the first of the better ones.
    pub worths: [Option<Worth>; 2],
    /// The mover's chances after each of those two.
    pub chances: [f32; 2],
    pub better: Vec<Cell>,
    /// What the first of them does on the board, and the run that this is about.
    pub purpose: (Reason, Vec<Cell>),
    adequate: Vec<Cell>,
    /// In a lost game, a move that holds out no longer but has much better chances, and those.
    pub practical: Option<(Cell, f32)>,
    /// Whether every move that is in neither list is proven worse.
    is_complete: bool,
    pub win: Option<ForcedWin>,
    pub reply: Option<Refutation>,
    /// The runs that were there to complete, or to block.
    pub runs: Vec<Vec<Cell>>,
    /// Whether the line is clear enough to show and explain.
    pub is_taught: bool,
}

impl Explanation {
    /// `later` has the move played and the rest of the game. With no better move there is no mistake.
    pub fn of(
        finding: Finding,
        is_thorough: bool,
        adviser: &mut Adviser,
        position: &mut Position,
        later: &[Cell],
    ) -> Option<Self> {
        let (played, assessment) = (later[0], finding.assessment);
        let mut it = Self {
            kind: finding.kind,
            is_thorough,
            played,
            worths: [assessment.map(|it| it.played), None],
            chances: [0.0; 2],
            better: Vec::new(),
            purpose: (Reason::OnlyMove, Vec::new()),
            adequate: Vec::new(),
            practical: None,
            is_complete: false,
            win: None,
            reply: None,
            runs: Vec::new(),
            is_taught: false,
        };
        match finding.kind {
            MistakeKind::MissedWin => it.list_wins(position),
            _ => it.list_better_moves(finding, adviser, position),
        }
        let better = *it.better.first()?;
        it.purpose = quiet_reason(position, better);
        if is_thorough {
            it.chances = [played, better].map(|cell| adviser.chances_after(position.game(), cell));
        }
        let [own, other] = it.worths.map(|worth| worth.filter(|_| is_thorough));
        let loses = finding.danger.is_some() || it.worths[0].is_some_and(|it| it.bounds.high < 0);
        it.win = match loses {
            true => adviser.win_after(position, played, own, finding.danger, &later[1..]),
            false => adviser.win_after(position, better, other, None, &[]),
        };
        it.reply = it.win.as_ref().and_then(|win| Refutation::in_line(win, position));
        if finding.kind == MistakeKind::AllowedForcedWin {
            it.name_the_loss(position);
        }
        let is_telling = |win: &ForcedWin| {
            let least = if win.has_early_idea() { COSTLY } else { VERY_COSTLY };
            win.is_short() || win.setup <= 1 || finding.cost >= least
        };
        it.is_taught = !it.runs.is_empty() || it.win.as_ref().is_some_and(is_telling);
        Some(it)
    }

    fn list_wins(&mut self, position: &mut Position) {
        let (mover, first) = (position.mover(), position.winning_move().map(|(cell, _)| cell));
        let are_few = position.game().legal_moves().len() <= MOST_TRIED;
        let mut others = threats(position, mover);
        if position.plans_turns() && are_few {
            others = position.game().open_cells().collect();
            others.retain(|&cell| keeps_win(position, cell));
        }
        self.better
            .extend(first.into_iter().chain(others.into_iter().filter(|&it| Some(it) != first)));
        self.runs.extend(first.and_then(|cell| fullest_window(position, cell, mover)));
        self.is_complete = are_few || !position.plans_turns();
    }

    fn list_better_moves(&mut self, finding: Finding, adviser: &mut Adviser, at: &mut Position) {
        let stops = |goal| adviser.tactician.defences(at, goal);
        let Defences { cells: defences, are_all } = finding.danger.map(stops).unwrap_or_default();
        let is_ranked = |it: &Assessment| it.best.beats(it.played) || it.points_lost() > 0;
        let Some(assessment) = finding.assessment.filter(is_ranked) else {
            (self.better, self.is_complete) = (defences, are_all);
            let best = finding.assessment.map(|it| it.best_cell);
            self.better.extend(best.filter(|_| finding.danger.is_none()));
            // A defence that only puts off the loss comes last.
            let checked = if self.is_thorough { self.better.len().min(MOST_CHECKED) } else { 0 };
            self.better.sort_by_key(|&cell| Some(cell) != best);
            self.better[..checked].sort_by_cached_key(|&cell| {
                adviser.tactician.danger_after(at, cell).is_ok_and(|danger| danger.is_some())
            });
            let is_first = |it: &Assessment| self.better.first() == Some(&it.best_cell);
            self.worths[1] = finding.assessment.filter(is_first).map(|it| it.best);
            return;
        };
        self.rank_by_proofs(assessment, adviser, at);
        self.is_complete |= are_all;
        // Where the game is lost anyway, to get out of a short loss is all that can be asked.
        let goal = Goal::within(SHORT, at.next_mover(), at.game());
        for cell in defences.into_iter().filter(|&cell| cell != self.played) {
            if self.better.contains(&cell) || self.adequate.contains(&cell) {
                continue;
            }
            let holds = adviser.tactician.ask().wins_after(at, cell, goal) != Ok(true);
            match assessment.best.bounds.high {
                ..0 if holds => self.better.push(cell),
                _ if holds => self.adequate.push(cell),
                _ => {}
            }
        }
    }

    /// Lists the moves that are proven to keep the best result, the recommended one first.
    fn rank_by_proofs(&mut self, assessment: Assessment, adviser: &mut Adviser, at: &Position) {
        let (Assessment { best, best_cell, played }, game) = (assessment, at.game());
        let mut moves = adviser.assessor.worths(game, LISTING);
        let is_settled = |it: &(Cell, Worth)| it.1.bounds.is_exact() || best.beats(it.1);
        self.is_complete = moves.len() == game.legal_moves().len() && moves.iter().all(is_settled);
        let advice = adviser.recommend(game, (best_cell, best), &moves);
        moves.retain(|&(cell, worth)| cell != best_cell && worth.bounds.low > played.bounds.high);
        moves.insert(0, (best_cell, best));
        moves.sort_by_key(|&(cell, worth)| (cell != advice, -worth.bounds.low));
        let least = adviser.chances_after(game, moves[0].0) - NEAR;
        moves.retain(|&(cell, worth)| match best.bounds.high {
            ..0 if worth.bounds.scores().low >= best.bounds.scores().low => true,
            ..0 if turns_to(game, worth.bounds.high) <= SHORT => false,
            ..0 => adviser.chances_after(game, cell) >= least,
            _ => worth.bounds.low.signum() >= best.bounds.low.signum(),
        });
        if advice != self.played && moves.iter().all(|it| it.0 != advice) {
            let [kept, left] = [advice, self.played].map(|it| adviser.chances_after(game, it));
            self.practical = (kept >= left + COSTLY).then_some((advice, kept));
            self.adequate.push(advice);
        }
        self.worths[1] = moves.first().map(|&(_, worth)| worth);
        self.better = moves.into_iter().map(|(cell, _)| cell).collect();
    }

    /// Tells the kinds of short loss apart.
    fn name_the_loss(&mut self, position: &Position) {
        let Some(win) = &self.win else { return };
        let open = threats(position, win.winner);
        let is_threatened = open.iter().any(|&cell| cell != self.played)
            || (position.plans_turns() && position.first_block().is_some());
        // In a crowd, the others could have seen to a threat if this move had not opened another.
        let has_opened = position.next_mover() != win.winner
            && position.opened_by(self.played).is_some_and(|above| win.threats.contains(&above));
        self.kind = match (win.is_self_inflicted, win.turns, win.idea) {
            (true, _, Some(Idea::Run)) => MistakeKind::GaveWin,
            (false, 1, _) if is_threatened && !has_opened => MistakeKind::MissedBlock,
            (false, 1, _) => MistakeKind::GaveWin,
            (false, 2, Some(Idea::Fork | Idea::Stack)) => MistakeKind::AllowedFork,
            _ => MistakeKind::AllowedForcedWin,
        };
        if self.kind == MistakeKind::MissedBlock {
            let blocks = if position.plans_turns() { &self.better[..1] } else { &open };
            let runs = blocks.iter().map(|&cell| fullest_window(position, cell, win.winner));
            self.runs = runs.flatten().collect();
        }
    }

    pub fn recommended(&self) -> Cell {
        self.practical.map_or(self.better[0], |it| it.0)
    }

    pub fn has_one_answer(&self) -> bool {
        self.is_complete && self.better.len() + self.adequate.len() == 1
    }

    /// Whether the move lay under the mover's own threat, and so let it be blocked.
    pub fn spoiled_threat(&self, position: &Position) -> Option<Cell> {
        let rules = position.rules();
        let applies = rules.placement() == Placement::Gravity && rules.stones() == 1;
        let mut own = winning_cells(position, position.mover()).into_iter();
        let is_lost = |&cell: &Cell| {
            let uses = |win: &ForcedWin| win.winner == position.mover() && win.threats == [cell];
            is_under(self.played, cell) && self.win.as_ref().is_some_and(uses)
        };
        own.find(is_lost).filter(|_| applies && !rules.is_misere() && self.runs.is_empty())
    }

    pub fn mistake(&self, coach: &Coach, position: &Position) -> Mistake {
        let (game, placement) = (position.game(), position.rules().placement());
        let moves = |cells: &[Cell]| cells.iter().map(|&cell| placement.move_to(cell)).collect();
        let taught = self.win.as_ref().filter(|_| self.is_taught);
        let is_missed_win = self.kind == MistakeKind::MissedWin;
        let mut cells = self.runs.concat();
        cells.extend(taught.iter().flat_map(|win| win.cells()));
        cells.sort_unstable();
        cells.dedup();
        let theme = match taught {
            _ if is_missed_win => Some(Theme::Threat),
            _ if self.spoiled_threat(position).is_some() => Some(Theme::PoisonedColumn),
            win => win.and_then(|win| win.theme),
        };
        let is_hopeless = |best: Worth| {
            best.bounds.high < 0
                && turns_to(game, best.bounds.high) <= SHORT
                && self.runs.is_empty()
        };
        let is_short = is_missed_win || taught.is_some_and(ForcedWin::is_short);
        Mistake {
            ply: game.ply() + 1,
            player: game.turn(),
            played: placement.move_to(self.played),
            kind: self.kind,
            recommended: placement.move_to(self.recommended()),
            better: moves(&self.better),
            adequate: moves(&self.adequate),
            text: Speaker { coach, position }.mistake(self),
            cells,
            line: moves(self.win.as_ref().map_or(&self.better[..1], |win| &win.line)),
            winner: self.win.as_ref().map(|win| win.winner),
            idea: taught.and_then(|win| win.idea),
            theme,
            tip: Tip::of(self, position),
            threats: taught.map(|win| win.threats.clone()).unwrap_or_default(),
            is_quiz: is_short && self.is_complete && !self.worths[1].is_some_and(is_hopeless),
        }
    }
}
