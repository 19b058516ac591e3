use super::{OpeningError, OpeningRule, SavedGame, Seat, Table, TimeControl};
use crate::coach::Coach;
use crate::players::Control;
use crate::rules::{Diagram, Game, PlayerId, Rules, StartError};

/// Rules, a start, a seat for each player, and perhaps clocks and an opening rule. With serde it has the fields of a config file.
///
/// ```
/// use inarow::{Config, Control, Level};
///
/// let config = Config::from_ron("(width: 7, seats: [(), (control: expert), ()])")?;
/// assert_eq!(config.rules().players(), 3);
/// assert_eq!(config.seats()[1].control(), Control::Computer(Level::Expert));
/// # Ok::<(), inarow::ConfigError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Config {
    rules: Rules,
    /// As the game that begins there states it.
    start: Option<Diagram>,
    pub(super) seats: Vec<Seat>,
    pub(super) clock: Option<TimeControl>,
    opening: Option<OpeningRule>,
}

impl Config {
    /// These rules, with the [usual](Seat::usual) seats.
    pub fn new(rules: Rules) -> Self {
        let seats = rules.player_ids().map(|player| Seat::usual(rules, player)).collect();
        Self { rules, start: None, seats, clock: None, opening: None }
    }

    /// Changes the rules, dropping the last seats or adding default ones to fit. Usual names
    /// and colours follow the rules. A start or an opening rule that no longer fits is dropped.
    #[must_use]
    pub fn with_rules(mut self, rules: Rules) -> Self {
        let seat =
            |player: PlayerId| match (self.seats.get(player.index()), Seat::usual(rules, player)) {
                (Some(seat), usual) if seat.is_usual(self.rules, player) => {
                    seat.clone().with_name(usual.name()).with_color(usual.color())
                }
                (seat, usual) => seat.cloned().unwrap_or(usual),
            };
        self.seats = rules.player_ids().map(seat).collect();
        let game = self.start.take().and_then(|start| Game::from_start(rules, &start).ok());
        Self { rules, ..self }.starting_as(&game.unwrap_or_else(|| Game::new(rules)))
    }

    /// Sets the pieces and blocks that are there before the first move, or clears them. An opening
    /// rule that no longer fits is dropped.
    ///
    /// ```
    /// use inarow::{Config, PlayerId, Rules};
    ///
    /// let config = Config::new(Rules::new(4, 2, 3)?).with_start(Some(&"..../#1..".parse()?))?;
    /// assert_eq!(config.game().to_move(), Some(PlayerId::SECOND));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_start(self, start: Option<&Diagram>) -> Result<Self, StartError> {
        let game = start.map(|start| Game::from_start(self.rules, start)).transpose()?;
        let game = game.unwrap_or_else(|| Game::new(self.rules));
        Ok(self.starting_as(&game))
    }

    fn starting_as(self, game: &Game) -> Self {
        let opening = self.opening.filter(|rule| rule.fits(game));
        Self { start: game.start().cloned(), opening, ..self }
    }

    /// Sets the opening rule, or takes it away.
    ///
    /// ```
    /// use inarow::{Command, Config, Control, Move, OpeningRule, OpeningStep, PlayerId, Swap2Choice};
    ///
    /// let config = Config::preset("gomoku")?.with_opening(Some(OpeningRule::Swap2))?;
    /// let mut table = config.clone().with_controls([Control::Human, Control::Remote]).table(config.game(), 0);
    /// for cell in ["h8", "h9", "l4"] {
    ///     table.play_as(PlayerId::FIRST, Move::place(cell.parse()?))?;
    /// }
    /// assert!(matches!(table.opening_step(), Some(OpeningStep::Choose(_))));
    /// table.apply(Command::Choose(PlayerId::SECOND, Swap2Choice::Black))?;
    /// assert_eq!(table.config().seats()[0].control(), Control::Remote);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_opening(self, opening: Option<OpeningRule>) -> Result<Self, OpeningError> {
        let fits = opening.is_none_or(|rule| rule.fits(&self.game()));
        fits.then_some(Self { opening, ..self }).ok_or(OpeningError::Misfit)
    }

    /// The opening rule, if there is one.
    pub fn opening(&self) -> Option<OpeningRule> {
        self.opening
    }

    /// The two players of a game of stones change sides, and the colours stay.
    pub(super) fn swap_sides(&mut self) {
        let [black, white] = &self.seats[..] else { return };
        let (first, second) = (PlayerId::FIRST, PlayerId::SECOND);
        self.seats = vec![
            white.moved(second, first, black.color()),
            black.moved(first, second, white.color()),
        ];
    }

    /// The board before the first move, unless it is empty and the first player begins as usual.
    pub fn start(&self) -> Option<&Diagram> {
        self.start.as_ref()
    }

    /// A new game, from the start.
    pub fn game(&self) -> Game {
        match &self.start {
            Some(start) => Game::from_start(self.rules, start).expect("the start was checked"),
            None => Game::new(self.rules),
        }
    }

    /// These seats, for a game's rules and start. A diagram that was already won is no start.
    pub(crate) fn for_game(self, game: &Game) -> Self {
        let was_won = game.ply() == 0 && !game.winning_line().is_empty();
        let start = game.start().filter(|_| !was_won).cloned();
        let config = Self { start: None, ..self }.with_rules(game.rules()).starting_as(game);
        Self { start, ..config }
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// One seat for each player, in turn order.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// Replaces a seat. One that the rules don't have is ignored.
    #[must_use]
    pub fn with_seat(mut self, player: PlayerId, seat: Seat) -> Self {
        if let Some(slot) = self.seats.get_mut(player.index()) {
            *slot = seat;
        }
        self
    }

    /// Sets who makes the moves of the first seats.
    #[must_use]
    pub fn with_controls(mut self, controls: impl IntoIterator<Item = Control>) -> Self {
        for (seat, control) in self.seats.iter_mut().zip(controls) {
            *seat = seat.clone().with_control(control);
        }
        self
    }

    /// Gives every player a clock, or takes the clocks away.
    #[must_use]
    pub fn with_clock(self, clock: Option<TimeControl>) -> Self {
        Self { clock, ..self }
    }

    /// The time that the players have, if it is limited.
    pub fn clock(&self) -> Option<TimeControl> {
        self.clock
    }

    /// The seats' controls, as [`Table::new`](crate::Table::new) takes them.
    pub fn controls(&self) -> impl Iterator<Item = Control> {
        self.seats.iter().map(Seat::control)
    }

    /// Whether any seat has this control.
    pub fn has_control(&self, control: Control) -> bool {
        self.controls().any(|it| it == control)
    }

    /// A coach who knows the players' names. If just one is a person, it addresses them.
    pub fn coach(&self) -> Coach {
        let coach = Coach::new().with_names(self.seats.iter().map(Seat::name));
        match self.only_person() {
            Some(person) => coach.addressing(person),
            None => coach,
        }
    }

    /// The player whose control is `Human`, if there is just one.
    pub fn only_person(&self) -> Option<PlayerId> {
        let is_person = |player: &PlayerId| self.seats[player.index()].control() == Control::Human;
        let mut people = self.rules.player_ids().filter(is_person);
        people.next().filter(|_| people.next().is_none())
    }

    /// Whether a player is to be warned of threats, and of a win of their own. Unless their seat
    /// says, only a lone person is, and only in a crowd or on a board with a side over 32, where
    /// nobody can watch every line.
    pub fn warns(&self, player: PlayerId) -> bool {
        let is_vast = self.rules.players() > 2 || self.rules.width().max(self.rules.height()) > 32;
        let choice = self.seats.get(player.index()).and_then(Seat::warnings);
        choice.unwrap_or(is_vast && self.only_person() == Some(player))
    }

    /// The seats for a game that came with none, as from a link: people, who are warned wherever a
    /// lone person would be, since each is alone at their own screen.
    pub fn for_link(rules: Rules) -> Self {
        let mut config = Self::new(rules);
        let warnings = config.warns(PlayerId::FIRST).then_some(true);
        let seat = |seat: &Seat| seat.clone().with_control(Control::Human).with_warnings(warnings);
        config.seats = config.seats.iter().map(seat).collect();
        config
    }

    /// Seats these players at a game, each computer with its style, and with any clocks.
    pub fn table(&self, game: Game, seed: u64) -> Table {
        SavedGame::new(self.clone(), game).table(seed)
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::new(Rules::default())
    }
}
