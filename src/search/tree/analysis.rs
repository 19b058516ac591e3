use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::Tree;
use super::node::NodeId;
use crate::rules::{Game, Move, PlayerId, Symmetry};
use crate::search::bounds::Bounds;
use crate::search::limits::Budget;
use crate::search::score::{Proof, Score};

/// With every move scored, this many get their principal variations.
const MOST_LINES: usize = 8;

/// What a search found, from the side of the player to move.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    best: Move,
    score: Score,
    /// The best move's first.
    lines: Vec<Vec<Move>>,
    moves: Vec<(Move, Score)>,
    by_move: HashMap<Move, Score>,
    untried: Score,
    has_no_forced_win: bool,
    nodes: u64,
    depth: Option<usize>,
    elapsed: Duration,
    game: Arc<Game>,
}

impl Analysis {
    /// `untried` is what is proven of the root's moves that have no node.
    pub(super) fn new(
        tree: &Tree,
        best: NodeId,
        untried: Bounds,
        has_no_forced_win: bool,
        budget: &Budget,
    ) -> Self {
        let (rules, ply) = (tree.rules(), tree.game.ply());
        let others = tree.ranked_children(NodeId::ROOT).into_iter().filter(|&id| id != best);
        let ranked = [best].into_iter().chain(others);
        let lines = ranked.clone().take(if budget.limits.every_move { MOST_LINES } else { 1 });
        let scored = ranked.map(|id| (tree.move_to(id), tree.score(id)));
        let moves = with_symmetric_moves(&tree.game, scored.collect());
        // It promises no more than the move that it plays is proven to get.
        let bounds = Bounds { low: tree[best].bounds.low, ..tree[NodeId::ROOT].bounds };
        let worst =
            moves.iter().map(|(_, score)| score.estimate).fold(rules.fair_share(), f32::min);
        let untried = match untried.proof(&tree.game, ply) {
            None => Score { proof: None, estimate: worst, searched: false },
            loss => Score { proof: loss, estimate: 0.0, searched: true },
        };
        Self {
            best: tree.move_to(best),
            score: Score { proof: bounds.proof(&tree.game, ply), ..tree.score(best) },
            lines: lines
                .map(|first| tree.pv_from(first).map(|id| tree.move_to(id)).collect())
                .collect(),
            by_move: moves.iter().copied().collect(),
            moves,
            untried,
            has_no_forced_win,
            nodes: budget.nodes,
            depth: budget.depth,
            elapsed: budget.elapsed(),
            game: Arc::clone(&tree.game),
        }
    }

    /// The move to play.
    pub fn best(&self) -> Move {
        self.best
    }

    /// The score of the position itself. The best move gets whatever its proof promises.
    pub fn score(&self) -> Score {
        self.score
    }

    /// `true` with a forced win, `false` once proven that there is none, and otherwise `None`.
    pub fn can_win(&self) -> Option<bool> {
        self.score.can_win().or(self.has_no_forced_win.then_some(false))
    }

    /// The principal variation of play, starting with the best move. A proven one goes on to the end
    /// of the game if a little more search finds that, and a book's as far as the book does. With
    /// [`Limits::scoring_every_move`](crate::Limits::scoring_every_move) it may take all that is
    /// left of the limits.
    pub fn line(&self) -> &[Move] {
        &self.lines[0]
    }

    /// The line that starts with a move, as far as the tree has it. The best move has one, and with
    /// [`Limits::scoring_every_move`](crate::Limits::scoring_every_move) the next seven that were searched.
    pub fn line_of(&self, mv: Move) -> Option<&[Move]> {
        self.lines.iter().map(Vec::as_slice).find(|line| line[0] == mv)
    }

    /// The moves that the search tried, best first.
    pub fn moves(&self) -> &[(Move, Score)] {
        &self.moves
    }

    /// The score of any move. [`Score::is_searched`] tells one that was never tried, or is illegal,
    /// from one that is even.
    pub fn score_of(&self, mv: Move) -> Score {
        match self.by_move.get(&mv) {
            Some(&score) => score,
            None if self.game.is_legal(mv) => self.untried,
            None => Score { proof: None, estimate: 0.0, searched: false },
        }
    }

    /// How many positions the search evaluated.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How many plies deep it has looked: alpha-beta's last iteration, or where that takes no part,
    /// the length of the [line](Self::line).
    pub fn depth(&self) -> usize {
        self.depth.unwrap_or(self.line().len())
    }

    /// How long it took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

/// As `inarow analyze --json` prints it, with every legal move in the board's order.
impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moves = self.game.legal_moves().map(|mv| MoveForm::new(mv, self.score_of(mv)));
        let form = AnalysisForm {
            to_move: self.game.turn(),
            best: self.best,
            can_win: self.can_win(),
            line: self.line(),
            nodes: self.nodes,
            moves: moves.collect(),
        };
        form.serialize(serializer)
    }
}

#[derive(Serialize)]
#[serde(rename = "Analysis")]
struct AnalysisForm<'a> {
    to_move: PlayerId,
    best: Move,
    can_win: Option<bool>,
    line: &'a [Move],
    nodes: u64,
    moves: Vec<MoveForm>,
}

#[derive(Serialize)]
#[serde(rename = "ScoredMove")]
struct MoveForm {
    r#move: Move,
    proof: Option<&'static str>,
    plies: Option<usize>,
    exact: bool,
    estimate: f32,
    searched: bool,
}

impl MoveForm {
    fn new(mv: Move, Score { proof, estimate, searched }: Score) -> Self {
        let exact = matches!(
            proof,
            Some(Proof::Win { exact: true, .. } | Proof::Loss { exact: true, .. } | Proof::Draw)
        );
        let (proof, plies) = (proof.map(Proof::name), proof.and_then(Proof::plies));
        let estimate = (estimate * 1000.0).round() / 1000.0;
        Self { r#move: mv, proof, plies, exact, estimate, searched }
    }
}

/// Moves that a symmetry of the position turns into each other all get the score of the first, and
/// follow it in the list, even if they were never tried. Only a proof that the first lacks is kept.
fn with_symmetric_moves(game: &Game, moves: Vec<(Move, Score)>) -> Vec<(Move, Score)> {
    let keeps_position = |symmetry: &Symmetry| {
        game.squares().all(|(cell, square)| game.square(symmetry.of_cell(cell)) == square)
    };
    let symmetries: Vec<_> = game.rules().symmetries().filter(keeps_position).collect();
    if symmetries.len() == 1 {
        return moves;
    }
    let (scores, mut listed, mut alike): (HashMap<_, _>, _, _) =
        (moves.iter().copied().collect(), HashSet::new(), Vec::new());
    for &(mv, own) in &moves {
        let images = symmetries.iter().map(|symmetry| symmetry.of_move(mv));
        let knows_more = |score: &&Score| own.proof.is_none() && score.proof.is_some();
        let scored = |image| (image, *scores.get(&image).filter(knows_more).unwrap_or(&own));
        alike.extend(images.filter(|&image| listed.insert(image)).map(scored));
    }
    alike[1..].sort_by_key(|(_, score)| matches!(score.proof, Some(Proof::Loss { .. })));
    alike
}
