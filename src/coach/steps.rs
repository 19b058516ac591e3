//! A line of play, move by move, with what each one does.

use super::Coach;
use super::tactics::{fullest_window, has_no_safe_move, winning_cells};
use super::wording::Speaker;
use crate::rules::{Cell, Game, Move, PlayerId, Replay};
use crate::search::position::Position;

/// One move of a line, or several that only fill the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    plies: usize,
    text: String,
    cells: Vec<Cell>,
}

impl Step {
    /// How many of the line's moves have been played once it is made.
    pub fn plies(&self) -> usize {
        self.plies
    }

    /// What it does. The wording may change.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The cells that the text points at.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

/// What a move does, as far as that shows with no search.
pub(super) struct Effect {
    pub player: PlayerId,
    pub cell: Cell,
    /// Whose threat it blocks.
    pub blocked: Option<PlayerId>,
    /// Whether every legal move hands over a win.
    pub is_cornered: bool,
    /// Whether the player faced a four that they might not block.
    pub has_forbidden_block: bool,
    /// Whether the next player can win on top of it.
    pub opens_win: bool,
    /// The player's threats that are new, or newly playable.
    pub threats: Vec<Cell>,
    /// The player's fullest window through it, if that is at least half full.
    pub run: Option<Vec<Cell>>,
}

impl Effect {
    /// Plays the move.
    pub fn of(position: &mut Position, cell: Cell) -> Self {
        let (player, rules) = (position.mover(), position.rules());
        let rivals = rules.players_from(player).skip(1).filter(|_| !rules.is_misere());
        let blocked = rivals.into_iter().find(|&rival| position.completes_run(cell, rival));
        let has_forbidden_block = position.has_forbidden_block();
        let is_cornered = has_no_safe_move(position);
        let opens_win = position.hands_over_win(cell) && !position.plans_turns();
        let (before, opened) = (winning_cells(position, player), position.opened_by(cell));
        position.play(cell);
        let mut threats = winning_cells(position, player);
        threats.retain(|it| !rules.is_misere() && (!before.contains(it) || opened == Some(*it)));
        let is_telling = |run: &Vec<Cell>| {
            let own = run.iter().filter(|&&cell| position.game().owner(cell) == Some(player));
            2 * own.count() >= rules.connect()
        };
        let run = fullest_window(position, cell, player).filter(is_telling);
        Self { player, cell, blocked, is_cornered, has_forbidden_block, opens_win, threats, run }
    }

    fn is_quiet(&self) -> bool {
        self.blocked.is_none() && !self.opens_win && self.threats.is_empty()
    }
}

impl Coach {
    /// Talks through some moves from a position, such as a [`Mistake::line`](super::Mistake::line). It
    /// does no search, and stops before an illegal move.
    ///
    /// ```
    /// use inarow::{Coach, Game, Rules};
    ///
    /// let (coach, game) = (Coach::new(), Game::from_moves(Rules::default(), "3 3 4 4")?);
    /// let steps = coach.steps(&game, coach.hint(&game)?.line());
    /// assert!(steps.len() == 3 && steps[0].text().contains("two threats"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steps(&self, game: &Game, line: &[Move]) -> Vec<Step> {
        let (mut position, mut steps) = (Position::of(game), Vec::new());
        // The quiet moves since the last step that was worth its own.
        let mut filling = Vec::new();
        for (plies, &mv) in (1..).zip(line) {
            let Ok(cell) = position.game().landing(mv) else { break };
            // While a threat waits for its cell, the moves in between only fill the board.
            let is_waiting = position.winning_cells().iter().any(|it| !position.is_open(it.cell));
            let effect = Effect::of(&mut position, cell);
            let speaker = Speaker { coach: self, position: &position };
            let is_over = position.game().outcome().is_some();
            if plies > 1 && is_waiting && effect.is_quiet() && !is_over {
                filling.push(cell);
            } else {
                filling.clear();
            }
            let (text, cells) = match filling.len() {
                0 | 1 => speaker.step(&effect),
                _ => {
                    steps.pop();
                    let waiting = position.winning_cells().iter().map(|it| it.cell);
                    (speaker.filling(&filling), waiting.collect())
                }
            };
            steps.push(Step { plies, text, cells });
        }
        steps
    }
}
