//! The state of a game at a table, with no clock running and no player attached.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::clock::{Clock, whole_millis};
use super::{Config, MoveTree, OpeningStep, Swap2, Table, TimeControl};
use crate::coach::{Mistake, Review};
use crate::players::{CHOICE_PLIES, Control, Swap2Choice};
use crate::rules::{Cell, Game, Outcome, PlayerId, Replay};

/// How a player has left a game at a [`Table`], or how it has ended where the board didn't end it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ending {
    /// This player gave up.
    Resigned(PlayerId),
    /// This player's clock ran out.
    OutOfTime(PlayerId),
    /// All who remained agreed on a draw.
    DrawAgreed,
}

impl Ending {
    /// The player who has lost by it.
    pub fn loser(self) -> Option<PlayerId> {
        match self {
            Self::Resigned(player) | Self::OutOfTime(player) => Some(player),
            Self::DrawAgreed => None,
        }
    }
}

/// A player's leaving, after so many moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Departure {
    pub cause: Ending,
    pub ply: usize,
}

impl Departure {
    pub(super) fn is_resignation(&self) -> bool {
        matches!(self.cause, Ending::Resigned(_))
    }
}

/// All that a [`Table`] knows: its config, the move tree, the clocks, offers of a draw, and who has
/// left. Copies share the moves, so they are cheap. A plain config file reads as a game with no moves.
/// With serde it has the fields of a saved game's file.
///
/// ```
/// use inarow::{Config, Game, Overrides, Rules, SavedGame};
///
/// let game = Game::from_moves(Rules::default(), "3 4")?;
/// let text = SavedGame::new(Config::default(), game.clone()).to_ron();
/// assert_eq!(SavedGame::from_ron(&text, &Overrides::default())?.game(), &game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SavedGame {
    pub(super) config: Config,
    pub(super) game: Arc<Game>,
    pub(crate) tree: Arc<MoveTree>,
    /// How many of the main line's next moves were taken back. Any after those are only analysis.
    pub(crate) undone: usize,
    /// One for each player, or none.
    pub(crate) clocks: Vec<Clock>,
    pub(crate) draw_offers: BTreeSet<PlayerId>,
    /// In the order of leaving.
    pub(crate) departures: Vec<Departure>,
    pub(crate) ending: Option<Ending>,
    /// The choices so far, if the config's opening rule is Swap2.
    pub(crate) swap2: Option<Swap2>,
    pub(crate) tags: BTreeMap<String, String>,
}

impl SavedGame {
    /// A game with a config's seats and full clocks. The rules and the start are the game's.
    pub fn new(config: Config, game: Game) -> Self {
        let config = config.for_game(&game);
        let mut saved = Self {
            swap2: config.opening().map(|_| Swap2::default()),
            config,
            tree: Arc::new(MoveTree::new(&game)),
            game: Arc::new(game),
            undone: 0,
            clocks: Vec::new(),
            draw_offers: BTreeSet::new(),
            departures: Vec::new(),
            ending: None,
            tags: BTreeMap::new(),
        };
        saved.set_clock(saved.config.clock);
        saved
    }

    /// As [`Table::saved`], but a seat that has only its default name and colour gets the config's.
    pub fn at_table(config: Config, table: &Table) -> Self {
        let mut saved = table.saved();
        let players = saved.game.rules().player_ids();
        for ((player, seat), named) in players.zip(&mut saved.config.seats).zip(config.seats) {
            if seat.is_usual(saved.game.rules(), player) {
                *seat = named.with_control(seat.control()).with_style(seat.style());
            }
        }
        saved
    }

    /// Seats the players again. The clocks stand until the next move, or [`Table::start_clock`].
    pub fn table(&self, seed: u64) -> Table {
        Table::restore(self.clone(), seed)
    }

    /// The rules, the start and the seats.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The game, as far as it has been played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The config and the game, without all the rest.
    pub fn into_parts(self) -> (Config, Game) {
        (self.config, Arc::unwrap_or_clone(self.game))
    }

    /// The variations and the comments.
    pub fn tree(&self) -> &MoveTree {
        &self.tree
    }

    /// A tag's value. See [`Table::set_tag`].
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name).map(String::as_str)
    }

    /// What has ended the game, if the board hasn't.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// How a player has left the game, if they have.
    pub fn departure(&self, player: PlayerId) -> Option<Ending> {
        self.departures.iter().map(|it| it.cause).find(|cause| cause.loser() == Some(player))
    }

    /// A review of this game without the moves that caretakers made, which are nobody's mistakes.
    pub fn without_caretakers(&self, review: Review) -> Review {
        let has_left = |mistake: &Mistake, it: &Departure| {
            it.cause.loser() == Some(mistake.player()) && it.ply < mistake.ply()
        };
        review.without(|mistake| self.departures.iter().any(|it| has_left(mistake, it)))
    }

    /// The result, as [`Table::outcome`] gives it.
    pub fn outcome(&self) -> Option<Outcome> {
        match (self.game.outcome(), self.ending) {
            (Some(Outcome::Won(winner)), _) if self.departure(winner).is_some() => {
                Some(Outcome::Draw)
            }
            (None, Some(_)) => match Vec::from_iter(self.remaining())[..] {
                [last] => Some(Outcome::Won(last)),
                _ => Some(Outcome::Draw),
            },
            (on_the_board, _) => on_the_board,
        }
    }

    /// Each player's share, as [`Table::shares`] gives them.
    pub fn shares(&self) -> Option<Vec<f32>> {
        let (outcome, remaining) = (self.outcome()?, self.remaining().count());
        let share = |player| match outcome {
            Outcome::Won(winner) => f32::from(player == winner),
            Outcome::Draw => f32::from(self.departure(player).is_none()) / remaining as f32,
        };
        Some(self.game.rules().player_ids().map(share).collect())
    }

    /// Whether a choice in the opening has the players at other colours than they began with.
    pub fn is_swapped(&self) -> bool {
        self.swap2.as_ref().is_some_and(Swap2::is_swapped)
    }

    pub(super) fn opening_step(&self) -> Option<(PlayerId, OpeningStep)> {
        self.swap2.as_ref().filter(|_| self.outcome().is_none())?.step(self.game.ply())
    }

    /// Whose turn it is. In the opening that need not be the seat whose stone comes next.
    pub(super) fn active_seat(&self) -> PlayerId {
        self.opening_step().map_or(self.game.turn(), |(seat, _)| seat)
    }

    /// Who places the stone after `ply` moves, if it is one of the opening's.
    fn opener_at(&self, ply: usize) -> Option<PlayerId> {
        self.swap2.as_ref()?.placer(ply)
    }

    pub(super) fn seat_at(&self, ply: usize) -> PlayerId {
        self.opener_at(ply).unwrap_or(self.game.mover_at(ply))
    }

    /// Changes the opening's choices, and seats the players as those say.
    pub(super) fn change_choices(&mut self, change: impl FnOnce(&mut Vec<Swap2Choice>)) {
        let was_swapped = self.is_swapped();
        let Some(swap2) = &mut self.swap2 else { return };
        change(&mut swap2.choices);
        if self.is_swapped() != was_swapped {
            self.config.swap_sides();
            self.clocks.reverse();
            self.draw_offers.clear();
        }
    }

    /// Keeps only the choices that were made with fewer stones on the board.
    pub(super) fn forget_choices_from(&mut self, ply: usize) {
        self.change_choices(|choices| {
            choices.truncate(CHOICE_PLIES.partition_point(|&it| it < ply))
        });
    }

    /// How many stones were on the board at the last choice that a person made.
    pub(super) fn last_persons_choice(&self) -> Option<usize> {
        let swap2 = self.swap2.as_ref()?;
        let offer = (0..swap2.choices.len()).rfind(|&offer| self.is_human(swap2.chooser(offer)))?;
        Some(CHOICE_PLIES[offer])
    }

    /// Whether this is a later state of another game, so that keeping only this loses nothing.
    pub fn continues(&self, other: &Self) -> bool {
        self.game.origin() == other.game.origin()
            && self.game.history().starts_with(other.game.history())
            && self.tree.contains(&other.tree)
            && self.departures.starts_with(&other.departures)
            && other.ending.is_none_or(|ending| self.ending == Some(ending))
    }

    pub(crate) fn remaining(&self) -> impl Iterator<Item = PlayerId> {
        self.game.rules().player_ids().filter(|&player| self.departure(player).is_none())
    }

    /// Whether a person plays this seat, and has not left.
    pub(super) fn is_human(&self, seat: PlayerId) -> bool {
        let is_person =
            self.config.seats.get(seat.index()).is_some_and(|it| it.control().is_person());
        is_person && self.departure(seat).is_none()
    }

    /// Whether taking back and redoing stop at the position after so many moves: at each piece of a
    /// person's, or between computers at every piece.
    pub(super) fn undo_stops(&self) -> impl Fn(&usize) -> bool {
        let has_people = self.config.controls().any(Control::is_person);
        move |&ply| !has_people || self.is_human(self.seat_at(ply))
    }

    /// Whose clock it is time for. A caretaker has none.
    pub(super) fn timed_player(&self) -> Option<PlayerId> {
        let is_timed = !self.clocks.is_empty() && self.ending.is_none();
        let seat = self.game.to_move().map(|_| self.active_seat());
        seat.filter(|&seat| is_timed && self.departure(seat).is_none())
    }

    /// Takes time off the mover's clock. If it then shows none, they leave, and this says so.
    pub(crate) fn charge(&mut self, time: Duration) -> Option<Ending> {
        let mover = self.timed_player()?;
        let clock = &mut self.clocks[mover.index()];
        clock.left = clock.left.saturating_sub(time);
        let late = whole_millis(clock.left).is_zero().then_some(Ending::OutOfTime(mover))?;
        self.leave(late);
        Some(late)
    }

    pub(crate) fn leave(&mut self, cause: Ending) {
        self.departures.push(Departure { cause, ply: self.game.ply() });
        self.draw_offers.clear();
        self.ending = (self.remaining().count() == 1).then_some(cause);
    }

    /// Brings back those who left in this way, and so reopens a game that their leaving ended.
    pub(super) fn readmit(&mut self, is_back: impl Fn(&Departure) -> bool) {
        let before = self.departures.len();
        self.departures.retain(|departure| !is_back(departure));
        self.ending.take_if(|it| it.loser().is_some() && self.departures.len() < before);
    }

    pub(super) fn set_clock(&mut self, control: Option<TimeControl>) {
        let full = control.map(|control| Clock { left: control.initial(), owed: 0 });
        self.clocks = full.map_or(Vec::new(), |full| vec![full; self.config.seats.len()]);
        self.config.clock = control;
        self.readmit(|it| !it.is_resignation());
    }

    pub(super) fn set_time_left(&mut self, player: PlayerId, time: Duration) {
        if let Some(clock) = self.clocks.get_mut(player.index()) {
            clock.left = time;
        }
        self.readmit(|it| it.cause == Ending::OutOfTime(player) && !whole_millis(time).is_zero());
    }

    /// Plays on open cells. The line that the game leaves by them stays as a variation.
    pub(super) fn advance(&mut self, cells: &[Cell]) {
        let ply = self.game.ply();
        if !self.tree.main_line()[ply..].starts_with(cells) {
            Arc::make_mut(&mut self.tree).promote(ply, cells);
            self.undone = 0;
        }
        self.undone = self.undone.saturating_sub(cells.len());
        for &cell in cells {
            let mover = self.game.turn();
            Replay::play(Arc::make_mut(&mut self.game), cell);
            self.pass_increment(mover, Clock::earn);
            if !self.draw_offers.contains(&mover) && self.departure(mover).is_none() {
                self.draw_offers.clear();
            }
        }
    }

    /// Takes back the later moves, the resignations and choices among them, and the ending.
    pub(super) fn rewind(&mut self, ply: usize) {
        let ending = self.ending.take();
        self.readmit(|it| Some(it.cause) == ending);
        self.draw_offers.clear();
        for last in (ply..self.game.ply()).rev() {
            self.readmit(|it| it.is_resignation() && it.ply > last);
            self.forget_choices_from(last + 1);
            self.pass_increment(self.game.mover_at(last), Clock::repay);
            Arc::make_mut(&mut self.game).undo();
            self.undone += 1;
        }
        self.departures.iter_mut().for_each(|it| it.ply = it.ply.min(ply));
    }

    /// Gives or takes back the increment for the last move, if that ended its mover's turn. The
    /// opening's stones earn none.
    fn pass_increment(&mut self, mover: PlayerId, pass: fn(&mut Clock, Duration)) {
        if let Some(control) = self.config.clock
            && self.game.to_move() != Some(mover)
            && self.departure(mover).is_none()
            && self.opener_at(self.game.ply() - 1).is_none()
        {
            pass(&mut self.clocks[mover.index()], control.increment());
        }
    }
}

/// A new game under the config.
impl From<Config> for SavedGame {
    fn from(config: Config) -> Self {
        let game = config.game();
        Self::new(config, game)
    }
}

impl Default for SavedGame {
    fn default() -> Self {
        Config::default().into()
    }
}
