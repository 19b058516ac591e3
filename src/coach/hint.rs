//! A good move, and why. The numbers are set by hand.

use serde::{Deserialize, Serialize};

use super::Coach;
use super::assessment::Assessor;
use super::tactics::{Danger, Tactician, fullest_window, threatened_runs};
use super::wording::{Speaker, in_words};
use crate::rules::{Cell, Game, Move, Replay};
use crate::search::position::{Position, block_due, ranked};
use crate::search::{GameOver, Limits};

/// The engine's work for the best move, and the tree's for the practical chances.
const WORK: u64 = 2_000_000;
const PRACTICAL_WORK: u64 = 200_000;
const MATE_NODES: u64 = 10_000;
/// How many of the most promising moves are tried for a trap that the hint avoids.
const TEMPTING: usize = 7;

/// A [`Coach`]'s advice for the player to move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    best: Move,
    text: String,
    cells: Vec<Cell>,
}

impl Hint {
    /// The move to play.
    pub fn best(&self) -> Move {
        self.best
    }

    /// The move and the reason for it. The wording may change.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The cells that the text points at.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl Coach {
    /// The best move, with a reason. In a position that is lost, but not within a few turns, it is
    /// the move that gives the best chances against a rival who can err.
    pub fn hint(&self, game: &Game) -> Result<Hint, GameOver> {
        game.to_move().ok_or(GameOver)?;
        let (best, worth, _) = Assessor::new(self).best(game, None, WORK).ok_or(GameOver)?;
        let (mut position, mut tactician) =
            (Position::of(game), Tactician::new(self, game.rules(), MATE_NODES));
        let is_free = worth.bounds.high < 0 && position.forced_moves().is_empty();
        let practical =
            is_free.then(|| self.practical_move(&mut position, &mut tactician)).flatten();
        let cell = practical.unwrap_or(best);

        let speaker = Speaker { coach: self, game };
        let holds = if worth.bounds.is_exact() { "holds" } else { "seems to hold" };
        let (reason, runs) = match speaker.at_once(&mut position, cell) {
            Some(reason) => reason,
            None if worth.bounds.low > 0 => {
                (format!("it wins {}", speaker.how_soon(worth.bounds.low)), Vec::new())
            }
            None if worth.bounds.high < 0 && practical.is_none() => (
                format!("{} can force a win, and this {holds} out longest", speaker.rival()),
                Vec::new(),
            ),
            None => speaker
                .against_a_trap(&mut position, &mut tactician, cell)
                .unwrap_or_else(|| speaker.for_the_lines(&mut position, cell)),
        };
        let mut cells: Vec<_> = runs.into_iter().flatten().collect();
        cells.sort_unstable();
        cells.dedup();
        let best = game.rules().placement().move_to(cell);
        Ok(Hint { best, text: format!("Try {}: {reason}.", speaker.place(cell)), cells })
    }

    /// The network learned from short searches, so its estimates are chances among players who err.
    fn practical_move(&self, position: &mut Position, tactician: &mut Tactician) -> Option<Cell> {
        let game = position.game().clone();
        let limits = Limits::new().tree_only().scoring_every_move();
        let analysis = Assessor::new(self).search(&game, PRACTICAL_WORK, limits)?;
        let cells = analysis.moves().iter().filter_map(|&(mv, _)| game.landing(mv).ok());
        cells
            .take(TEMPTING)
            .find(|&cell| matches!(tactician.danger_after(position, cell), Ok(None)))
    }
}

/// Words to follow "Try column 3:", and the runs that they point at.
type Reason = (String, Vec<Vec<Cell>>);

impl Speaker<'_> {
    /// A win, a block or a fork.
    fn at_once(&self, position: &mut Position, cell: Cell) -> Option<Reason> {
        let (mover, rules) = (position.mover(), position.rules());
        if rules.is_misere() {
            return None;
        }
        if let Some((_, moves)) = position.winning_move() {
            let run = fullest_window(position, cell, mover).unwrap_or_default();
            let does = if moves == 1 { "completes" } else { "lets this turn complete" };
            return Some((format!("it {does} the run {}", self.along(&run)), vec![run]));
        }
        let threat = position.threats().iter().find(|threat| threat.cell == cell);
        let is_block = position.blocks().contains(&cell)
            || block_due(position).is_some_and(|due| due.0 == cell);
        let rival = threat.map(|threat| threat.player).or(is_block.then(|| position.next_mover()));
        if let Some((rival, run)) =
            rival.and_then(|it| Some((it, fullest_window(position, cell, it)?)))
        {
            let reason = format!("it stops {} from winning {}", self.name(rival), self.along(&run));
            return Some((reason, vec![run]));
        }
        position.play(cell);
        let (_, runs) = threatened_runs(position, mover);
        position.undo();
        (runs.len() > 1 && rules.stones() == 1)
            .then(|| (format!("it makes {} threats at once", in_words(runs.len())), runs))
    }

    /// The trap that tempting moves fall into, if most do.
    fn against_a_trap(
        &self,
        position: &mut Position,
        tactician: &mut Tactician,
        cell: Cell,
    ) -> Option<Reason> {
        let others =
            ranked(position).into_iter().map(|(cell, _)| cell).filter(|&other| other != cell);
        let others: Vec<_> = others.take(TEMPTING).collect();
        let dangers: Vec<_> = others
            .iter()
            .filter_map(|&other| tactician.danger_after(position, other).ok()?)
            .collect();
        let Danger { goal, turns } = *dangers.iter().max_by_key(|danger| danger.turns)?;
        if 2 * dangers.len() <= others.len() {
            return None;
        }
        let rival = self.name(goal.attacker);
        let run = fullest_window(position, cell, goal.attacker).filter(|_| turns > 1);
        Some(match run {
            _ if position.rules().is_misere() => {
                ("most other moves soon lose".to_owned(), Vec::new())
            }
            Some(run) => (
                format!(
                    "it breaks up an attack {}, with which {rival} could win in {turns} turns",
                    self.along(&run)
                ),
                vec![run],
            ),
            None => (format!("most other moves let {rival} force a win"), Vec::new()),
        })
    }

    /// What a quiet move builds or spoils.
    fn for_the_lines(&self, position: &mut Position, cell: Cell) -> Reason {
        let (mover, rules) = (position.mover(), position.rules());
        if rules.is_misere() {
            return ("it makes no run, and seems to give the best chances".to_owned(), Vec::new());
        }
        let (mut open, mut fullest) = (0, None);
        position.for_each_tally(cell, |_, owner, pieces| {
            open += usize::from(pieces == 0 || (owner == mover && pieces < rules.connect()));
            let is_telling = pieces < rules.connect() && 2 * pieces >= rules.connect();
            fullest = fullest.max(is_telling.then_some((pieces, owner == mover, owner)));
        });
        let run = fullest.and_then(|(.., owner)| fullest_window(position, cell, owner));
        match fullest.zip(run) {
            Some(((pieces, true, _), run)) => (
                format!(
                    "it makes {} {}, with room for the rest",
                    in_words(pieces + 1),
                    self.along(&run)
                ),
                vec![run],
            ),
            Some(((.., rival), run)) => (
                format!(
                    "it cuts off the {} that {} played",
                    self.holding(&run, rival),
                    self.name(rival)
                ),
                vec![run],
            ),
            None if open > 1 => (
                format!(
                    "it is part of {} possible runs, and gives the best chances",
                    in_words(open)
                ),
                Vec::new(),
            ),
            None => ("it gives nothing away, and keeps the best chances".to_owned(), Vec::new()),
        }
    }
}
