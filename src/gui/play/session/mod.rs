//! A game at its table, with the moves taken back and the score over rematches.

mod snapshot;

use std::cmp::Ordering;
use std::path::PathBuf;

use crate::coach::Coach;
use crate::formats::{Config, SavedGame, Seat};
use crate::gui::art::Look;
use crate::gui::wording;
use crate::platform::fresh_seed;
use crate::players::{Control, Ending, Level, Reply, Table, Turn, TurnError};
use crate::rules::{Cell, Game, Move, Outcome, PlayerId, shared_plies};

pub(in crate::gui) struct Session {
    config: Config,
    looks: Vec<Look>,
    how_to_play: String,
    table: Table,
    /// As of the last change, so that a clock can't end the game in the middle of a frame.
    outcome: Option<Outcome>,
    seed: u64,
    /// The moves that redo brings back, the next one last.
    undone: Vec<Move>,
    /// Each seat's wins, and the draws, before this game.
    wins: Vec<usize>,
    draws: usize,
    /// Changes when play goes on from an earlier move, so that the game so far is kept too.
    id: u64,
    is_unsaved: bool,
    /// It has only gone back and forth in a finished game, which is in the archive already.
    is_retracing: bool,
    /// Its start was edited or pasted, and so is not one of the rules.
    is_set_up: bool,
    /// A person moves for every seat.
    is_by_hand: bool,
    /// Its end is yet to count among the results against its level.
    is_rated: bool,
    /// The file of the archive that it was read from, until it takes that over.
    pub source: Option<PathBuf>,
}

impl Session {
    pub fn new(start: SavedGame, seed: u64) -> Self {
        let (table, outcome) = (start.table(seed), start.outcome());
        let (config, game) = start.into_parts();
        Self {
            looks: Look::of_seats(config.seats()),
            how_to_play: wording::how_to_play(&game, |player| {
                wording::name_of(&config.seats()[player.index()])
            }),
            table,
            outcome,
            seed,
            undone: Vec::new(),
            wins: vec![0; config.seats().len()],
            draws: 0,
            id: fresh_seed(),
            is_unsaved: false,
            is_retracing: false,
            is_set_up: false,
            is_by_hand: false,
            is_rated: outcome.is_none(),
            source: None,
            config,
        }
    }

    /// Marks its start as somebody's work, which is kept even with no move.
    pub fn set_up(self) -> Self {
        let is_set_up = !self.game().starting_squares().is_empty();
        Self { is_set_up, is_unsaved: is_set_up, ..self }.unrated()
    }

    pub fn unrated(self) -> Self {
        Self { is_rated: false, ..self }
    }

    /// Nobody moves by themselves, until [`Self::seat_computers`].
    pub fn by_hand(self) -> Self {
        Self { is_by_hand: true, ..self }.unrated()
    }

    /// By hand, if a computer would otherwise change the position at once.
    pub fn waiting(self) -> Self {
        if matches!(self.table.turn(), Turn::Computer(_)) { self.by_hand() } else { self }
    }

    pub fn is_by_hand(&self) -> bool {
        self.is_by_hand
    }

    pub fn seat_computers(&mut self) {
        self.is_by_hand = false;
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
        self.config.rules().player_ids().any(|player| self.is_moved_by_hand(player))
    }

    pub fn is_moved_by_hand(&self, player: PlayerId) -> bool {
        self.is_by_hand || self.is_person(player)
    }

    /// The one person, who plays against computers.
    pub fn you(&self) -> Option<PlayerId> {
        self.config.only_person().filter(|_| !self.is_by_hand)
    }

    pub fn coach(&self) -> Coach {
        let names = self.config.seats().iter().map(|seat| wording::isolated(seat.name()));
        self.config.coach().with_names(names)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn ending(&self) -> Option<Ending> {
        self.outcome.and(self.table.ending())
    }

    /// How the game has ended for the one person. `Greater` is a win.
    pub fn your_result(&self) -> Option<Ordering> {
        let you = self.you()?;
        Some(match self.outcome? {
            Outcome::Won(winner) if winner == you => Ordering::Greater,
            Outcome::Draw if self.ending().and_then(Ending::loser) != Some(you) => Ordering::Equal,
            _ => Ordering::Less,
        })
    }

    /// The first end of a game that one person has played against one computer.
    pub fn take_result(&mut self) -> Option<(Level, Ordering)> {
        let result = self.rated_level().zip(self.your_result())?;
        std::mem::take(&mut self.is_rated).then_some(result)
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

    /// Their level, if they agree.
    pub fn level(&self) -> Option<Level> {
        self.levels().next().filter(|&first| self.levels().all(|level| level == first))
    }

    /// The level among whose results this game belongs. In a crowd most games are lost at any level.
    pub fn rated_level(&self) -> Option<Level> {
        self.level().filter(|_| self.config.rules().players() == 2)
    }

    /// Gives all the computers one level. The score starts afresh against another.
    pub fn set_level(&mut self, level: Level) {
        for player in self.config.rules().player_ids() {
            if !self.is_person(player) {
                let seat = self.seat(player).clone().with_control(level.into());
                self.config = std::mem::take(&mut self.config).with_seat(player, seat);
            }
        }
        let was_running = self.table.is_clock_running();
        self.table = self.saved().table(self.seed);
        self.run_clock(was_running);
        self.is_rated &= self.undo_point().is_none();
        self.wins.fill(0);
        (self.draws, self.is_unsaved) = (0, self.is_unsaved || self.game().ply() > 0);
    }

    pub fn saved(&self) -> SavedGame {
        SavedGame::at_table(self.config.clone(), &self.table)
    }

    /// Whether the game has changed since this was last asked.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.is_unsaved)
    }

    pub fn mark_changed(&mut self) {
        (self.is_unsaved, self.outcome) = (true, self.table.outcome());
    }

    /// Whether a clock has just run out.
    pub fn check_clock(&mut self) -> bool {
        let is_out = self.outcome != self.table.outcome();
        if is_out {
            self.mark_changed();
            self.interrupt();
        }
        is_out
    }

    pub fn run_clock(&mut self, is_running: bool) {
        if is_running { self.table.start_clock() } else { self.table.stop_clock() }
    }

    pub fn resign(&mut self, player: PlayerId) {
        _ = self.table.resign(player);
        self.is_retracing = false;
        self.mark_changed();
    }

    pub fn agree_draw(&mut self) {
        self.config.rules().player_ids().for_each(|player| _ = self.table.offer_draw(player));
        self.is_retracing = false;
        self.mark_changed();
    }

    /// Whether there is more to it than a config, and the computers' moves before a person's first.
    pub fn is_worth_keeping(&self) -> bool {
        self.is_set_up || self.can_undo()
    }

    pub fn belongs_in_archive(&self) -> bool {
        self.is_worth_keeping() && !self.is_retracing
    }

    /// How many games have ended this way, the present one included.
    pub fn count(&self, outcome: Outcome) -> usize {
        let earlier = match outcome {
            Outcome::Won(player) => self.wins[player.index()],
            Outcome::Draw => self.draws,
        };
        earlier + usize::from(self.outcome == Some(outcome))
    }

    pub fn play(&mut self, mv: Move) -> Result<(), TurnError> {
        let played = if self.is_by_hand { self.table.force(mv) } else { self.table.play(mv) };
        played.map(|_| self.moved_on())
    }

    pub fn accept(&mut self, reply: Reply) -> Result<(), TurnError> {
        self.table.accept(reply).map(|_| self.moved_on())
    }

    /// Moves for whoever is to move.
    #[cfg(test)]
    pub fn force(&mut self, mv: Move) {
        self.table.force(mv).unwrap();
        self.moved_on();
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
        let other = Self::new(start, seed);
        let other = Self { is_set_up: self.is_set_up, is_rated: !self.is_set_up, ..other };
        if self.is_by_hand { other.by_hand() } else { other }
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn next_seed(&self) -> u64 {
        self.seed.wrapping_add(1)
    }

    /// The moves that an undo would leave, if there is a turn to go back to.
    pub fn undo_point(&self) -> Option<usize> {
        (0..self.game().ply()).rev().find(|&ply| self.stops_at(ply))
    }

    pub fn can_undo(&self) -> bool {
        self.ending().is_some() || self.undo_point().is_some()
    }

    /// An ending off the board is taken back by itself.
    pub fn undo(&mut self) {
        let ply = self.ending().map(|_| self.game().ply()).or(self.undo_point());
        ply.into_iter().for_each(|ply| self.rewind(ply));
    }

    /// Puts another line of play from the same start in the game's place.
    pub fn follow(&mut self, line: &[Cell]) {
        let (shared, placement) =
            (shared_plies(self.game().history(), line), self.config.rules().placement());
        self.rewind(shared);
        line[shared..].iter().for_each(|&cell| _ = self.table.force(placement.move_to(cell)));
        self.moved_on();
    }

    /// Takes back the later moves, to play on from here, and returns the game as it was.
    pub fn branch(&mut self, ply: usize) -> Self {
        let Self { id, draws, is_rated, .. } = *self;
        let (looks, wins) = (self.looks.clone(), self.wins.clone());
        let whole =
            Self { looks, wins, draws, id, is_rated, ..self.alike(self.saved(), self.seed) };
        self.id = fresh_seed();
        self.rewind(ply);
        whole
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty() && self.outcome.is_none()
    }

    pub fn redo(&mut self) {
        while self.undone.pop().is_some_and(|mv| self.table.force(mv).is_ok()) {
            self.mark_changed();
            if self.stops_at(self.game().ply()) {
                break;
            }
        }
        if self.is_by_hand {
            self.table.stop_clock();
        }
    }

    /// Undo and redo stop at each piece of a person's, or between computers at every piece.
    fn stops_at(&self, ply: usize) -> bool {
        self.is_moved_by_hand(self.game().mover_at(ply)) || !self.has_people()
    }

    fn rewind(&mut self, ply: usize) {
        if self.outcome.is_some() {
            (self.id, self.is_retracing) = (fresh_seed(), true);
        }
        self.table.reopen();
        while self.game().ply() > ply {
            self.undone.extend(self.table.undo());
        }
        self.mark_changed();
    }

    fn moved_on(&mut self) {
        self.undone.clear();
        self.is_retracing = false;
        if self.is_by_hand {
            self.table.stop_clock();
        }
        self.mark_changed();
    }
}
