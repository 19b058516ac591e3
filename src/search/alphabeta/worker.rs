use super::tuning::{FREE, GRAVITY, NOISE, Tuning};
use super::value::Value;
use crate::search::alphabeta::patterns::{CellIndex, PatternBoard, mix};

/// The search recurses, and this keeps it well inside a thread's stack.
pub(crate) const MAX_HEIGHT: usize = 160;
const HISTORY_SLOTS: usize = 4096;

/// What one thread keeps from search to search.
pub(crate) struct Worker {
    pub board: PatternBoard,
    pub tuning: &'static Tuning,
    /// Every node's moves with their priorities, the deepest node's last.
    pub moves: Vec<(u32, i32)>,
    /// The history heuristic: how well each side's moves have done lately.
    history: Vec<[i32; 2]>,
    /// The principal variation from each height, which is the plies from the root.
    pub pvs: Vec<Vec<CellIndex>>,
    /// Breaks ties between estimates, so that a seed varies the play.
    salt: u64,
}

impl Worker {
    pub fn new(board: PatternBoard, salt: u64) -> Self {
        let tuning = if board.has_gravity() { &GRAVITY } else { &FREE };
        let (history, pvs) = (vec![[0; 2]; HISTORY_SLOTS], vec![Vec::new(); MAX_HEIGHT + 1]);
        Self { board, tuning, moves: Vec::new(), history, pvs, salt }
    }

    /// Adds the candidates to the moves. If the others all lose, it returns their value.
    #[inline]
    pub fn list_moves(&mut self) -> Option<Value> {
        let Self { board, moves, history, .. } = self;
        let recent = [board.recent(0), board.recent(1)];
        board.candidates(
            #[inline(always)]
            |place| {
                let prior = board.prior(place, recent);
                moves.push((place as u32, prior + history[place % HISTORY_SLOTS][board.mover]));
            },
        )
    }

    /// Brings the best of the moves from `next` on to that place.
    #[inline]
    pub fn take_best(&mut self, next: usize) -> (CellIndex, i32) {
        let moves = &mut self.moves[next..];
        let (mut best, mut top) = (0, i32::MIN);
        for (index, &(_, priority)) in moves.iter().enumerate() {
            (best, top) = if priority > top { (index, priority) } else { (best, top) };
        }
        moves.swap(0, best);
        (moves[0].0 as CellIndex, top)
    }

    #[inline]
    pub fn update_history(&mut self, place: CellIndex, bonus: i32) {
        let record = &mut self.history[place % HISTORY_SLOTS][self.board.mover];
        *record += bonus - *record * bonus.abs() / self.tuning.history;
    }

    #[inline]
    pub fn estimate(&mut self) -> Value {
        self.board.estimate()
            + (mix((self.board.key() ^ self.salt) as u32 as usize) % (2 * NOISE + 1)) as Value
            - NOISE as Value
    }

    #[inline]
    pub fn extend_pv(&mut self, height: usize, place: CellIndex) {
        let [pv, rest, ..] = &mut self.pvs[height..] else { return };
        pv.clear();
        pv.push(place);
        pv.append(rest);
    }
}
