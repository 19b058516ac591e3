//! A game at its table, with the moves taken back and the score over rematches.

use crate::config::{Config, SavedGame, Seat};
use crate::gui::look::Look;
use crate::platform::fresh_seed;
use crate::players::{Reply, Table, TurnError};
use crate::rules::{Game, Move, Outcome, PlayerId};

pub(in crate::gui) struct Session {
    config: Config,
    looks: Vec<Look>,
    table: Table,
    seed: u64,
    /// The moves that redo brings back, the next one last.
    undone: Vec<Move>,
    /// Each seat's wins, and the draws, before this game.
    wins: Vec<usize>,
    draws: usize,
    /// Changes when play goes on from an earlier move, so that the game so far is kept too.
    id: u64,
    is_unsaved: bool,
}

impl Session {
    pub fn new(start: SavedGame, seed: u64) -> Self {
        let (config, game) = start.into_parts();
        Self {
            looks: Look::of_seats(config.seats()),
            table: Table::new(game, config.controls(), seed),
            seed,
            undone: Vec::new(),
            wins: vec![0; config.seats().len()],
            draws: 0,
            id: fresh_seed(),
            is_unsaved: false,
            config,
        }
    }

    pub fn id(&self) -> u64 {
        self.id
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn game(&self) -> &Game {
        self.table.game()
    }

    pub fn looks(&self) -> &[Look] {
        &self.looks
    }

    pub fn seat(&self, player: PlayerId) -> &Seat {
        &self.config.seats()[player.index()]
    }

    pub fn has_people(&self) -> bool {
        self.config.rules().player_ids().any(|player| self.table.is_human(player))
    }

    pub fn saved(&self) -> SavedGame {
        SavedGame::new(self.config.clone(), self.game().clone())
    }

    /// Whether the game has changed since this was last asked.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.is_unsaved)
    }

    pub fn mark_changed(&mut self) {
        self.is_unsaved = true;
    }

    /// Whether there is more to it than the computers' moves before a person's first.
    pub fn has_begun(&self) -> bool {
        self.undo_point().is_some()
    }

    /// How many games have ended this way, the present one included.
    pub fn count(&self, outcome: Outcome) -> usize {
        let earlier = match outcome {
            Outcome::Won(player) => self.wins[player.index()],
            Outcome::Draw => self.draws,
        };
        earlier + usize::from(self.game().outcome() == Some(outcome))
    }

    pub fn play(&mut self, mv: Move) -> Result<(), TurnError> {
        self.table.play(mv).map(|_| self.moved_on())
    }

    pub fn accept(&mut self, reply: Reply) -> Result<(), TurnError> {
        self.table.accept(reply).map(|_| self.moved_on())
    }

    pub fn interrupt(&mut self) {
        self.table.interrupt();
    }

    /// The same seats play again. If they rotate, the second one starts.
    pub fn rematch(&self, rotates: bool) -> Self {
        let rules = self.config.rules();
        let mut wins: Vec<_> = rules.player_ids().map(|id| self.count(Outcome::Won(id))).collect();
        let (mut seats, mut looks) = (self.config.seats().to_vec(), self.looks.clone());
        if rotates {
            seats.rotate_left(1);
            looks.rotate_left(1);
            wins.rotate_left(1);
        }
        let seated = |config: Config, (player, seat)| config.with_seat(player, seat);
        let config = rules.player_ids().zip(seats).fold(Config::new(rules), seated);
        let next = Self::new(SavedGame::new(config, Game::new(rules)), self.next_seed());
        Self { looks, wins, draws: self.count(Outcome::Draw), ..next }
    }

    pub fn next_seed(&self) -> u64 {
        self.seed.wrapping_add(1)
    }

    /// The moves that an undo would leave, if there is a turn to go back to.
    pub fn undo_point(&self) -> Option<usize> {
        (0..self.game().ply()).rev().find(|&ply| self.stops_at(ply))
    }

    pub fn undo(&mut self) {
        self.undo_point().into_iter().for_each(|ply| self.rewind(ply));
    }

    /// Takes back the later moves, to play on from here, and returns the game as it was.
    pub fn branch(&mut self, ply: usize) -> Self {
        let Self { id, draws, .. } = *self;
        let (looks, wins) = (self.looks.clone(), self.wins.clone());
        let whole = Self { looks, wins, draws, id, ..Self::new(self.saved(), self.seed) };
        self.id = fresh_seed();
        self.rewind(ply);
        whole
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn redo(&mut self) {
        while self.undone.pop().is_some_and(|mv| self.table.force(mv).is_ok()) {
            self.mark_changed();
            if self.stops_at(self.game().ply()) {
                break;
            }
        }
    }

    /// Undo and redo stop at a person's turn, or between computers at every turn.
    fn stops_at(&self, ply: usize) -> bool {
        self.table.is_human(self.game().mover_at(ply)) || !self.has_people()
    }

    fn rewind(&mut self, ply: usize) {
        if self.game().outcome().is_some() {
            self.id = fresh_seed();
        }
        while self.game().ply() > ply {
            self.undone.extend(self.table.undo());
            self.mark_changed();
        }
    }

    fn moved_on(&mut self) {
        self.undone.clear();
        self.mark_changed();
    }
}
