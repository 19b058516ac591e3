//! A game at its table, with the moves taken back and the score over rematches.

use crate::config::{Config, SavedGame, Seat};
use crate::gui::look::Look;
use crate::gui::wording;
use crate::platform::fresh_seed;
use crate::players::{Control, Level, Reply, Table, Turn, TurnError};
use crate::rules::{Game, Move, Outcome, PlayerId};

pub(in crate::gui) struct Session {
    config: Config,
    looks: Vec<Look>,
    how_to_play: String,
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
    /// Its start was edited or pasted, and so is not one of the rules.
    is_set_up: bool,
    /// A person moves for every seat.
    is_by_hand: bool,
}

impl Session {
    pub fn new(start: SavedGame, seed: u64) -> Self {
        let (config, game) = start.into_parts();
        Self {
            looks: Look::of_seats(config.seats()),
            how_to_play: wording::how_to_play(&game, |player| {
                wording::name_of(&config.seats()[player.index()])
            }),
            table: config.table(game, seed),
            seed,
            undone: Vec::new(),
            wins: vec![0; config.seats().len()],
            draws: 0,
            id: fresh_seed(),
            is_unsaved: false,
            is_set_up: false,
            is_by_hand: false,
            config,
        }
    }

    /// Marks its start as somebody's work, which is kept even with no move.
    pub fn set_up(self) -> Self {
        let is_set_up = !self.game().starting_squares().is_empty();
        Self { is_set_up, is_unsaved: is_set_up, ..self }
    }

    /// Nobody moves by themselves, until [`Self::seat_computers`].
    pub fn by_hand(self) -> Self {
        Self { table: Table::new(self.game().clone(), [], self.seed), is_by_hand: true, ..self }
    }

    /// By hand, if a computer would otherwise change the position at once.
    pub fn waiting(self) -> Self {
        if matches!(self.table.turn(), Turn::Computer(_)) { self.by_hand() } else { self }
    }

    pub fn is_by_hand(&self) -> bool {
        self.is_by_hand
    }

    pub fn seat_computers(&mut self) {
        if std::mem::take(&mut self.is_by_hand) {
            self.table = self.config.table(self.game().clone(), self.seed);
        }
    }

    pub fn how_to_play(&self) -> &str {
        &self.how_to_play
    }

    /// The same rules and seats, but not a position that was set up.
    pub fn config_for_new_game(&self) -> Config {
        let cleared = self.is_set_up.then(|| self.config.clone().with_start(None).ok());
        cleared.flatten().unwrap_or_else(|| self.config.clone())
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

    /// Whether the seat is a person's, also while all are moved by hand.
    pub fn is_person(&self, player: PlayerId) -> bool {
        self.seat(player).control() == Control::Human
    }

    /// The computers' levels.
    pub fn levels(&self) -> impl Iterator<Item = Level> {
        self.config
            .controls()
            .filter_map(|it| if let Control::Computer(level) = it { Some(level) } else { None })
    }

    /// Gives all the computers one level. The score starts afresh against another.
    pub fn set_level(&mut self, level: Level) {
        for player in self.config.rules().player_ids() {
            if !self.is_person(player) {
                let seat = self.seat(player).clone().with_control(level.into());
                self.config = std::mem::take(&mut self.config).with_seat(player, seat);
            }
        }
        self.table = self.config.table(self.game().clone(), self.seed);
        self.wins.fill(0);
        (self.draws, self.is_unsaved) = (0, self.is_unsaved || self.game().ply() > 0);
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

    /// Whether there is more to it than a config, and the computers' moves before a person's first.
    pub fn is_worth_keeping(&self) -> bool {
        self.is_set_up || self.undo_point().is_some()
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

    /// Moves for whoever is to move.
    #[cfg(test)]
    pub fn force(&mut self, mv: Move) {
        self.table.force(mv).unwrap();
    }

    pub fn interrupt(&mut self) {
        self.table.interrupt();
    }

    /// The same seats play again from the same start. If they rotate, the second one starts.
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
        let config = rules.player_ids().zip(seats).fold(self.config.clone(), seated);
        let next = self.alike(SavedGame::new(config, self.game().restarted()), self.next_seed());
        Self { looks, wins, draws: self.count(Outcome::Draw), ..next }
    }

    /// Another game that is played in the same way.
    fn alike(&self, start: SavedGame, seed: u64) -> Self {
        let other = Self { is_set_up: self.is_set_up, ..Self::new(start, seed) };
        if self.is_by_hand { other.by_hand() } else { other }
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
        let whole = Self { looks, wins, draws, id, ..self.alike(self.saved(), self.seed) };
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

    /// Undo and redo stop at each piece of a person's, or between computers at every piece.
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
