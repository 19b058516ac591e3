//! Many games that step together, as the environment of a learning agent.

use super::compact_game::CompactGame;
use super::{ActionError, Game, Outcome, Rules};

/// A batch that would take more memory than this is refused.
const MAX_BYTES: u64 = 16 << 30;

/// Why a call on a batch of games was refused. A refused call changes no game. Games count from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// The batch has no games.
    #[error("a batch needs at least one game")]
    Empty,
    /// The batch would take over 16 GiB.
    #[error("a batch of that size would take over {} GiB", MAX_BYTES >> 30)]
    TooLarge,
    /// This game has other rules than the first.
    #[error("game {0} has other rules than game 0")]
    OtherRules(usize),
    /// A game is over, or its action can't be played.
    #[error("game {game}: {cause}")]
    Action {
        /// The game's place in the batch.
        game: usize,
        /// What is wrong.
        cause: ActionError,
    },
    /// A slice has the wrong length.
    #[error("{name} must have {expected} elements, not {length}")]
    Length {
        /// The slice's name.
        name: &'static str,
        /// The length that it should have.
        expected: usize,
        /// The length that it has.
        length: usize,
    },
    /// A setting, a value or a prior is out of range.
    #[error("{name} must be {allowed}, not {number}")]
    Range {
        /// What the number is.
        name: &'static str,
        /// The range, in words.
        allowed: &'static str,
        /// The number that was given.
        number: f32,
    },
}

impl BatchError {
    pub(crate) fn check_length<T>(
        name: &'static str,
        slice: &[T],
        expected: usize,
    ) -> Result<(), Self> {
        let length = slice.len();
        if length == expected { Ok(()) } else { Err(Self::Length { name, expected, length }) }
    }

    pub(crate) fn check_size(games: usize, bytes_per_game: u64) -> Result<(), Self> {
        match (games as u64).saturating_mul(bytes_per_game) {
            0 => Err(Self::Empty),
            1..=MAX_BYTES => Ok(()),
            _ => Err(Self::TooLarge),
        }
    }
}

/// The rules that all these games have.
pub(crate) fn common_rules<'a>(
    mut games: impl Iterator<Item = &'a Game>,
) -> Result<Rules, BatchError> {
    let rules = games.next().ok_or(BatchError::Empty)?.rules();
    let other = games.position(|game| game.rules() != rules);
    other.map_or(Ok(rules), |skipped| Err(BatchError::OtherRules(skipped + 1)))
}

/// Writes the [planes](Game::planes) and the [legal mask](Game::legal_mask) of one game after
/// another, as the input of a network. The games must have the same rules.
pub fn write_observations<'a, T: From<bool>>(
    games: impl IntoIterator<Item = &'a Game, IntoIter: Clone>,
    observations: &mut [T],
    legal: &mut [bool],
) -> Result<(), BatchError> {
    let games = games.into_iter();
    let (rules, count) = (common_rules(games.clone())?, games.clone().count());
    let (size, actions) = (rules.observation_size(), rules.action_count());
    BatchError::check_length("observations", observations, count.saturating_mul(size))?;
    BatchError::check_length("legal", legal, count.saturating_mul(actions))?;
    let rows = observations.chunks_exact_mut(size).zip(legal.chunks_exact_mut(actions));
    for (game, (planes, mask)) in games.zip(rows) {
        game.write_planes(planes);
        game.write_legal_mask(mask);
    }
    Ok(())
}

/// Where a [`GameBatch`] writes a step. Each slice has one game's part after another's.
#[derive(Debug)]
pub struct StepBuffers<'a> {
    /// Each game's [planes](Game::planes).
    pub observations: &'a mut [u8],
    /// Each game's [legal mask](Game::legal_mask).
    pub legal: &'a mut [bool],
    /// The index of the player to move.
    pub to_move: &'a mut [u8],
    /// Whether the action ended the game. The three slices above then show the next game.
    pub done: &'a mut [bool],
    /// Each player's share of a game that is done, in turn order, and otherwise zeros.
    pub shares: &'a mut [f32],
}

/// Games under the same rules that each take one action in a step. One that ends starts again.
///
/// ```
/// use inarow::{Game, GameBatch, Rules, StepBuffers};
///
/// let rules = Rules::default();
/// let mut batch = GameBatch::new(&Game::from_moves(rules, "121212")?, 2)?;
/// let mut step = StepBuffers {
///     observations: &mut vec![0; 2 * rules.observation_size()],
///     legal: &mut vec![false; 2 * rules.action_count()],
///     to_move: &mut [0; 2],
///     done: &mut [false; 2],
///     shares: &mut vec![0.0; 2 * rules.players()],
/// };
/// batch.step(&[0, 5], &mut step)?;
/// assert_eq!(step.done, [true, false]);
/// assert_eq!(step.shares, [1.0, 0.0, 0.0, 0.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameBatch {
    start: Game,
    games: Games,
    count: usize,
    /// The games' legal masks, kept up move by move.
    legal: Vec<bool>,
}

#[derive(Clone, Debug)]
enum Games {
    General(Vec<Game>),
    /// The games, and the state that each starts again from.
    Compact(Vec<CompactGame>, Box<CompactGame>),
}

impl GameBatch {
    /// This many copies of an unfinished game, which is also where each starts again.
    pub fn new(start: &Game, count: usize) -> Result<Self, BatchError> {
        start.to_move().ok_or(BatchError::Action { game: 0, cause: ActionError::GameOver })?;
        let rules = start.rules();
        // The board, the history and the legal masks take up to 8 bytes a cell.
        let bytes = size_of::<CompactGame>() + 8 * rules.area() + rules.observation_size();
        BatchError::check_size(count, bytes as u64)?;
        let games = match CompactGame::of(start) {
            Some(compact) => Games::Compact(vec![compact; count], Box::new(compact)),
            None => Games::General(vec![start.clone(); count]),
        };
        Ok(Self { start: start.clone(), games, count, legal: start.legal_mask().repeat(count) })
    }

    /// Copies of the games as they stand. None is over.
    pub fn games(&self) -> impl ExactSizeIterator<Item = Game> {
        (0..self.count).map(|index| self.game(index))
    }

    fn game(&self, index: usize) -> Game {
        match &self.games {
            Games::General(games) => games[index].clone(),
            Games::Compact(games, _) => games[index].to_game(&self.start),
        }
    }

    /// Starts every game again.
    pub fn reset(&mut self, out: &mut StepBuffers) -> Result<(), BatchError> {
        self.clear_results(out)?;
        *self = Self::new(&self.start, self.count)?;
        self.observe(out);
        Ok(())
    }

    /// Plays one [action](Rules::action_of) in each game. If any is illegal, none is played.
    pub fn step(&mut self, actions: &[usize], out: &mut StepBuffers) -> Result<(), BatchError> {
        BatchError::check_length("actions", actions, self.count)?;
        let rules = self.start.rules();
        let mut pairs = self.legal.chunks_exact(rules.action_count()).zip(actions);
        if let Some(game) = pairs.position(|(mask, &action)| mask.get(action) != Some(&true)) {
            let refusal = self.game(game).move_of(actions[game]);
            refusal.map_err(|cause| BatchError::Action { game, cause })?;
        }
        self.clear_results(out)?;

        let first_mask = self.start.legal_mask();
        let mut finish = |index: usize, outcome: Outcome, mask: &mut [bool]| {
            let shares = &mut out.shares[index * rules.players()..];
            for (player, share) in rules.player_ids().zip(shares) {
                *share = outcome.share(player, rules);
            }
            out.done[index] = true;
            mask.copy_from_slice(&first_mask);
        };
        let moves = self.legal.chunks_exact_mut(rules.action_count()).zip(actions).enumerate();
        match &mut self.games {
            Games::General(games) => {
                for (game, (index, (mask, &action))) in games.iter_mut().zip(moves) {
                    mask[action] = game.play_legal_action(action);
                    if let Some(outcome) = game.outcome() {
                        finish(index, outcome, mask);
                        game.return_to(&self.start);
                    }
                }
            }
            Games::Compact(games, start) => {
                for (game, (index, (mask, &action))) in games.iter_mut().zip(moves) {
                    let (has_room, outcome) = game.play(rules, action);
                    mask[action] = has_room;
                    if let Some(outcome) = outcome {
                        finish(index, outcome, mask);
                        *game = **start;
                    }
                }
            }
        }
        self.observe(out);
        Ok(())
    }

    /// Checks all the buffers first, so that no step fails halfway.
    fn clear_results(&self, out: &mut StepBuffers) -> Result<(), BatchError> {
        let (games, rules) = (self.count, self.start.rules());
        let size = rules.observation_size();
        BatchError::check_length("observations", out.observations, games.saturating_mul(size))?;
        BatchError::check_length("legal", out.legal, self.legal.len())?;
        BatchError::check_length("to_move", out.to_move, games)?;
        BatchError::check_length("done", out.done, games)?;
        BatchError::check_length("shares", out.shares, games * rules.players())?;
        out.done.fill(false);
        out.shares.fill(0.0);
        Ok(())
    }

    fn observe(&self, out: &mut StepBuffers) {
        let rules = self.start.rules();
        out.legal.copy_from_slice(&self.legal);
        let rows =
            out.observations.chunks_exact_mut(rules.observation_size()).zip(&mut *out.to_move);
        match &self.games {
            Games::General(games) => {
                for (game, (planes, to_move)) in games.iter().zip(rows) {
                    game.write_planes(planes);
                    *to_move = game.turn().index() as u8;
                }
            }
            Games::Compact(games, _) => {
                for (game, (planes, to_move)) in games.iter().zip(rows) {
                    game.write_planes(rules, planes);
                    *to_move = game.turn().index() as u8;
                }
            }
        }
    }
}
