use super::{BlockUrgency, Position, WinningCell, block_due};
use crate::rules::{Cell, Game, PlayerId};

/// An empty cell on which one piece would complete a player's run. In misère that player must shun it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Threat {
    cell: Cell,
    player: PlayerId,
    is_playable: bool,
    is_urgent: bool,
}

impl Threat {
    /// Where the run would be completed.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// Whose run it is.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// Whether the cell can be played now. Under gravity it may have empty cells under it.
    pub fn is_playable(&self) -> bool {
        self.is_playable
    }

    /// Whether it is the one that the player to move has to block now. In a crowd, that is where
    /// those who move before its owner are too few to block all that is due.
    pub fn is_urgent(&self) -> bool {
        self.is_urgent
    }
}

impl Game {
    /// Every player's threats, in the order of their cells. A finished game has none. It takes
    /// time in proportion to the pieces.
    ///
    /// ```
    /// let game = inarow::Game::from_moves(inarow::Rules::default(), "1 1 2 2 3")?;
    /// let [threat] = game.threats()[..] else { panic!("there is one") };
    /// assert!(threat.cell().to_string() == "d1" && threat.is_playable());
    /// # Ok::<(), inarow::NotationError>(())
    /// ```
    pub fn threats(&self) -> Vec<Threat> {
        Position::of(self).list_threats()
    }
}

/// Finds the threats of one position after another, at the cost of only the moves that differ.
#[derive(Default)]
pub struct ThreatTracker(Position);

impl ThreatTracker {
    /// The same as [`Game::threats`].
    pub fn threats(&mut self, game: &Game) -> Vec<Threat> {
        self.position(game).list_threats()
    }

    pub(crate) fn position(&mut self, game: &Game) -> &mut Position {
        self.0.follow(game);
        &mut self.0
    }
}

impl Position {
    pub fn list_threats(&self) -> Vec<Threat> {
        let Some(mover) = self.game.to_move() else { return Vec::new() };
        // Where one piece is a run, the first move ends the game.
        let at_once = self.game.open_cells().take_while(|_| self.rules().connect() == 1);
        let cells = at_once
            .filter(|&cell| self.completes_run(cell, mover))
            .map(|cell| WinningCell { cell, player: mover })
            .chain(self.winning_cells.iter().copied());
        let due = block_due(self).filter(|due| due.1 != BlockUrgency::Optional);
        let must_block = !self.rules().is_misere() && self.winning_move().is_none();
        let due = due.filter(|_| must_block).map(|(cell, _)| cell);
        let threat = |WinningCell { cell, player }| {
            let is_urgent = player != mover && due == Some(cell);
            Threat { cell, player, is_playable: self.is_open(cell), is_urgent }
        };
        let mut threats: Vec<_> = cells.map(threat).collect();
        threats.sort_unstable();
        threats
    }
}
