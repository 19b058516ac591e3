use super::tuning::{FREE, GRAVITY, NOISE, Tuning};
use super::value::Value;
use crate::search::alphabeta::patterns::{Field, Place, mix};

/// The search recurses, and this keeps it well inside a thread's stack.
pub(crate) const MAX_HEIGHT: usize = 160;
const HISTORY_SLOTS: usize = 4096;

/// What one thread keeps from search to search.
pub(crate) struct Worker {
    pub field: Field,
    pub tuning: &'static Tuning,
    /// Every node's moves with their priorities, the deepest node's last.
    pub moves: Vec<(u32, i32)>,
    /// How well each side's moves have done lately.
    history: Vec<[i32; 2]>,
    /// The best line from each height.
    pub lines: Vec<Vec<Place>>,
    /// Breaks ties between estimates, so that a seed varies the play.
    salt: u64,
}

impl Worker {
    pub fn new(field: Field, salt: u64) -> Self {
        let tuning = if field.has_gravity() { &GRAVITY } else { &FREE };
        let (history, lines) = (vec![[0; 2]; HISTORY_SLOTS], vec![Vec::new(); MAX_HEIGHT + 1]);
        Self { field, tuning, moves: Vec::new(), history, lines, salt }
    }

    /// Adds the candidates to the moves. If the others all lose, it returns their value.
    #[inline]
    pub fn list_moves(&mut self) -> Option<Value> {
        let Self { field, moves, history, .. } = self;
        let recent = [field.recent(0), field.recent(1)];
        field.candidates(
            #[inline(always)]
            |place| {
                let prior = field.prior(place, recent);
                moves.push((place as u32, prior + history[place % HISTORY_SLOTS][field.mover]));
            },
        )
    }

    /// Brings the best of the moves from `next` on to that place.
    #[inline]
    pub fn take_best(&mut self, next: usize) -> (Place, i32) {
        let moves = &mut self.moves[next..];
        let (mut best, mut top) = (0, i32::MIN);
        for (index, &(_, priority)) in moves.iter().enumerate() {
            (best, top) = if priority > top { (index, priority) } else { (best, top) };
        }
        moves.swap(0, best);
        (moves[0].0 as Place, top)
    }

    #[inline]
    pub fn reward(&mut self, place: Place, bonus: i32) {
        let record = &mut self.history[place % HISTORY_SLOTS][self.field.mover];
        *record += bonus - *record * bonus.abs() / self.tuning.history;
    }

    #[inline]
    pub fn estimate(&mut self) -> Value {
        self.field.estimate()
            + (mix((self.field.key() ^ self.salt) as u32 as usize) % (2 * NOISE + 1)) as Value
            - NOISE as Value
    }

    #[inline]
    pub fn extend_line(&mut self, height: usize, place: Place) {
        let [line, rest, ..] = &mut self.lines[height..] else { return };
        line.clear();
        line.push(place);
        line.append(rest);
    }
}
