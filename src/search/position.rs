//! A game with its windows and threats kept up to date, move by move.

use crate::rules::{Cell, DIRECTIONS, Game, Placement, PlayerId, Rules, Window};

/// An open cell on which a player would complete a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Threat {
    pub cell: Cell,
    pub player: PlayerId,
}

/// What one window holds: who came first, that player's pieces, and everybody else's.
/// Moves are undone in reverse order, so this is enough to bring a spoiled window back.
#[derive(Clone, Copy)]
struct Tally(u32);

impl Tally {
    const OWN: u32 = 1;
    const FOREIGN: u32 = 1 << 12;
    const OWNER: u32 = 1 << 24;

    fn pieces(self) -> usize {
        (self.0 % Self::FOREIGN) as usize
    }

    fn owner(self) -> PlayerId {
        PlayerId::new((self.0 / Self::OWNER) as u8)
    }

    fn is_spoiled(self) -> bool {
        self.0 % Self::OWNER >= Self::FOREIGN
    }

    fn with(self, player: PlayerId) -> Self {
        Self(match self.0 {
            0 => player.index() as u32 * Self::OWNER + Self::OWN,
            bits if self.owner() == player => bits + Self::OWN,
            bits => bits + Self::FOREIGN,
        })
    }

    fn without(self, player: PlayerId) -> Self {
        Self(match self.0 {
            bits if self.owner() != player => bits - Self::FOREIGN,
            _ if self.pieces() == 1 => 0,
            bits => bits - Self::OWN,
        })
    }
}

/// A move touches at most four times `connect` windows, whatever the board's size and the
/// number of players.
#[derive(Clone)]
pub(crate) struct Position {
    game: Game,
    tallies: Vec<u32>,
    /// For each cell, how many windows lack only that cell.
    gaps: Vec<u16>,
    threats: Vec<Threat>,
    /// For each player in turn, how many live windows hold 0, 1, 2… of their pieces. The empty
    /// windows are all counted under the first player.
    census: Vec<i32>,
    potentials: Vec<i64>,
    /// A window's worth, by the pieces in it.
    worth: Vec<u32>,
    /// The cells whose threats a move may have changed. Kept to save an allocation.
    stale: Vec<Cell>,
}

impl Position {
    pub fn new(rules: Rules) -> Self {
        // Each piece quadruples a window's worth. The linear term still tells windows apart
        // when a long run is far from complete.
        let worth = |pieces: usize| {
            let missing = (rules.connect() - pieces) as u32;
            1 + pieces as u32 + 4096_u32.checked_shr(2 * missing).unwrap_or(0)
        };
        let mut census = vec![0; rules.players() * (rules.connect() + 1)];
        census[0] = rules.window_count() as i32;
        Self {
            game: Game::new(rules),
            tallies: vec![0; rules.area() * DIRECTIONS.len()],
            gaps: vec![0; rules.area()],
            threats: Vec::new(),
            census,
            potentials: vec![0; rules.players()],
            worth: (0..=rules.connect()).map(worth).collect(),
            stale: Vec::new(),
        }
    }

    /// Catches up with a game, replaying only what differs.
    pub fn follow(&mut self, game: &Game) {
        if self.rules() != game.rules() {
            *self = Self::new(game.rules());
        }
        let shared = self.game.history().iter().zip(game.history()).take_while(|(a, b)| a == b);
        self.rewind(shared.count());
        for &cell in &game.history()[self.ply()..] {
            self.play(cell);
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn rules(&self) -> Rules {
        self.game.rules()
    }

    pub fn ply(&self) -> usize {
        self.game.ply()
    }

    pub fn mover(&self) -> PlayerId {
        self.game.turn()
    }

    pub fn next_mover(&self) -> PlayerId {
        self.rules().player_after(self.mover())
    }

    /// Plays on an open cell.
    pub fn play(&mut self, cell: Cell) {
        let (rules, player) = (self.rules(), self.mover());
        let mut wins = false;
        rules.for_each_window(cell, |window| {
            let before = Tally(self.tallies[window.id]);
            let after = before.with(player);
            self.tallies[window.id] = after.0;
            if !before.is_spoiled() {
                self.account(window, cell, before, after, 1);
                wins |= after.pieces() == rules.connect();
            }
        });
        self.game.fill(cell, wins);
        self.refresh_threats(cell);
    }

    pub fn undo(&mut self) {
        let Some(&cell) = self.game.history().last() else { return };
        self.game.undo();
        let (rules, player) = (self.rules(), self.mover());
        rules.for_each_window(cell, |window| {
            let after = Tally(self.tallies[window.id]);
            let before = after.without(player);
            self.tallies[window.id] = before.0;
            if !before.is_spoiled() {
                self.account(window, cell, before, after, -1);
            }
        });
        self.refresh_threats(cell);
    }

    pub fn rewind(&mut self, ply: usize) {
        while self.ply() > ply {
            self.undo();
        }
    }

    /// An open cell on which the player would win.
    pub fn winning_cell(&self, player: PlayerId) -> Option<Cell> {
        if self.rules().connect() == 1 {
            return self.game.open_cells().next();
        }
        self.threats.iter().filter(|threat| threat.player == player).map(|threat| threat.cell).min()
    }

    /// The move that needs no thought: a win, or else a block of the next player's.
    pub fn urgent_cell(&self) -> Option<Cell> {
        self.winning_cell(self.mover()).or_else(|| self.winning_cell(self.next_mover()))
    }

    /// Whether playing here lets the next player win on top of it.
    pub fn hands_over_win(&self, cell: Cell) -> bool {
        self.opened_by(cell).is_some_and(|above| self.completes_run(above, self.next_mover()))
    }

    /// How many open cells would win for the player.
    pub fn threat_count(&self, player: PlayerId) -> usize {
        self.threats.iter().filter(|threat| threat.player == player).count()
    }

    /// The fewest pieces that would fill one of the player's windows, if any is left.
    pub fn pieces_needed(&self, player: PlayerId) -> Option<usize> {
        let connect = self.rules().connect();
        let most_held = connect.min(self.ply().div_ceil(self.rules().players()));
        let counts = &self.census[player.index() * (connect + 1)..];
        let fullest = (1..=most_held).rev().find(|&pieces| counts[pieces] > 0);
        fullest.or((self.census[0] > 0).then_some(0)).map(|pieces| connect - pieces)
    }

    /// The worth of all the windows that the player holds alone.
    pub fn potential(&self, player: PlayerId) -> f32 {
        self.potentials[player.index()] as f32
    }

    /// The worth to the mover of the live windows through a cell: those to build on, and
    /// those to spoil. The more opponents there are, the less it pays to spoil one's window.
    pub fn promise(&self, cell: Cell) -> f32 {
        let (rules, mover) = (self.rules(), self.mover());
        let (footing, mut own, mut foreign) = (self.footing(cell), 0.0, 0.0);
        rules.for_each_window(cell, |window| {
            let tally = Tally(self.tallies[window.id]);
            let worth = if tally.is_spoiled() { 0.0 } else { self.worth[tally.pieces()] as f32 };
            let worth = if window.is_upright() { worth } else { worth * footing };
            let mine = tally.pieces() == 0 || tally.owner() == mover;
            own += if mine { worth } else { 0.0 };
            foreign += if mine { 0.0 } else { worth };
        });
        own + foreign * 1.6 / rules.players().min(4) as f32
    }

    /// From 1 down: the further a cell stands above the columns beside it, the longer its rows
    /// and diagonals must wait.
    fn footing(&self, cell: Cell) -> f32 {
        let rules = self.rules();
        if rules.placement() != Placement::Gravity {
            return 1.0;
        }
        let columns = cell.column().saturating_sub(2)..(cell.column() + 3).min(rules.width());
        let air: usize =
            columns.map(|column| cell.row().saturating_sub(self.game.pile(column))).sum();
        3.0 / (3 + air) as f32
    }

    /// The cell that a move here makes playable.
    fn opened_by(&self, cell: Cell) -> Option<Cell> {
        let rules = self.rules();
        let above = Cell::new(cell.column(), cell.row() + 1);
        (rules.placement() == Placement::Gravity && rules.contains(above)).then_some(above)
    }

    fn completes_run(&self, cell: Cell, player: PlayerId) -> bool {
        let mut completes = false;
        self.for_each_winner_at(cell, |winner| completes |= winner == player);
        completes
    }

    /// Visits the owner of each window that lacks only this cell.
    fn for_each_winner_at(&self, cell: Cell, mut visit: impl FnMut(PlayerId)) {
        let rules = self.rules();
        if self.gaps[rules.index(cell)] > 0 {
            rules.for_each_window(cell, |window| {
                let tally = Tally(self.tallies[window.id]);
                if self.lacks_one(tally) {
                    visit(tally.owner());
                }
            });
        }
    }

    fn lacks_one(&self, tally: Tally) -> bool {
        !tally.is_spoiled() && tally.pieces() > 0 && tally.pieces() + 1 == self.rules().connect()
    }

    /// Books the change that filling `cell` makes to a live window, or with a `sign` of -1
    /// takes it back. The cell is empty on the board either way.
    #[inline]
    fn account(&mut self, window: Window, cell: Cell, before: Tally, after: Tally, sign: i16) {
        let rules = self.rules();
        self.count_window(before, (-sign).into());
        if !after.is_spoiled() {
            self.count_window(after, sign.into());
        }
        let played = rules.index(cell);
        if self.lacks_one(before) {
            self.gaps[played] = self.gaps[played].wrapping_add_signed(-sign);
        } else if self.lacks_one(after) {
            let is_gap = |&index: &usize| index != played && self.game.owner_at(index).is_none();
            if let Some(gap) = window.cells(&rules).find(is_gap) {
                self.gaps[gap] = self.gaps[gap].wrapping_add_signed(sign);
                self.stale.push(rules.cell(gap));
            }
        }
    }

    #[inline]
    fn count_window(&mut self, tally: Tally, change: i32) {
        let (owner, pieces) = (tally.owner().index(), tally.pieces());
        self.census[owner * self.worth.len() + pieces] += change;
        if pieces > 0 {
            self.potentials[owner] += i64::from(change) * i64::from(self.worth[pieces]);
        }
    }

    fn refresh_threats(&mut self, moved: Cell) {
        self.refresh_cell(moved);
        if let Some(above) = self.opened_by(moved) {
            self.refresh_cell(above);
        }
        while let Some(cell) = self.stale.pop() {
            self.refresh_cell(cell);
        }
    }

    fn refresh_cell(&mut self, cell: Cell) {
        let mut threats = std::mem::take(&mut self.threats);
        threats.retain(|threat| threat.cell != cell);
        if self.rules().placement().allows(cell, self.game.pile(cell.column())) {
            self.for_each_winner_at(cell, |player| {
                if !threats.contains(&Threat { cell, player }) {
                    threats.push(Threat { cell, player });
                }
            });
        }
        self.threats = threats;
    }
}

#[cfg(test)]
mod tests;
