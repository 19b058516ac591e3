//! What can be said of a game in progress with no search: warnings, recaps, and the board in words.

use super::steps::Effect;
use super::wording::{Speaker, listed};
use super::{Coach, Finish};
use crate::rules::{Cell, Game, Placement, PlayerId, Replay, Rules, Square};
use crate::search::position::{BlockUrgency, Position, block_due};
use crate::search::{Threat, ThreatTracker};

/// A sentence has room for this many threats, and a recap for this many turns.
const MOST_THREATS: usize = 3;
const MOST_TURNS: usize = 6;
/// A line is read out no further than this from its cell.
const FARTHEST: usize = 9;

/// A [`Coach`]'s plain words on one position, for a person who plays or listens. The wording may change.
///
/// ```
/// use inarow::{Coach, Game, Rules, ThreatTracker};
///
/// let (coach, mut tracker) = (Coach::new().with_names(["Red", "Blue"]), ThreatTracker::default());
/// let game = Game::from_moves(Rules::default(), "1 1 2 2 3")?;
/// let mut commentary = coach.commentary(&game, &mut tracker);
/// assert_eq!(commentary.warning().unwrap().text(), "Red can win with column 4.");
/// assert!(commentary.last_moves(1, true).starts_with("Red played column 3, row 1."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Commentary<'a> {
    coach: &'a Coach,
    position: &'a mut Position,
}

/// A win that the player to move has, or a threat that they face.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    cell: Cell,
    player: PlayerId,
    is_urgent: bool,
    text: String,
}

impl Warning {
    /// Where the run would be completed, or with several pieces a turn, begun.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// Whose run it is.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// Whether it is a danger that the player to move can't leave to others.
    pub fn is_urgent(&self) -> bool {
        self.is_urgent
    }

    /// The warning in words.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl Coach {
    /// Keep the tracker from move to move, and each position costs only the moves that differ.
    pub fn commentary<'a>(&'a self, game: &Game, tracker: &'a mut ThreatTracker) -> Commentary<'a> {
        Commentary { coach: self, position: tracker.position(game) }
    }

    /// Reads out a cell, and outwards from it the row, the column and both diagonals, as far as a
    /// run reaches. `square` tells what is on each cell, as [`Game::square`] does.
    pub fn read_cell(&self, rules: Rules, cell: Cell, square: impl Fn(Cell) -> Square) -> String {
        let what = |square| match square {
            Square::Piece(player) => self.plain_name(player),
            Square::Empty => "empty".to_owned(),
            _ => "blocked".to_owned(),
        };
        let outwards = |(way, right, up): (&str, isize, isize)| {
            let steps = 1..=(rules.connect() - 1).clamp(1, FARTHEST) as isize;
            let cells = steps.map_while(|step| shifted(rules, cell, step * right, step * up));
            let squares = Vec::from_iter(cells.take_while(|&it| it != cell).map(&square));
            let runs = squares.chunk_by(|a, b| a == b);
            let runs = Vec::from_iter(runs.map(|run| format!("{} {}", run.len(), what(run[0]))));
            format!("{way} {}", if runs.is_empty() { "the edge".into() } else { runs.join(", ") })
        };
        let lines = [
            ("Row", [("left", -1, 0), ("right", 1, 0)]),
            ("Column", [("down", 0, -1), ("up", 0, 1)]),
            ("Rising diagonal", [("down", -1, -1), ("up", 1, 1)]),
            ("Falling diagonal", [("up", -1, 1), ("down", 1, -1)]),
        ];
        let lines =
            lines.map(|(line, ways)| format!(" {line}: {}.", ways.map(outwards).join("; ")));
        format!("At {}: {}.{}", address(rules, cell), what(square(cell)), lines.concat())
    }
}

impl Commentary<'_> {
    fn speaker(&self) -> Speaker<'_> {
        Speaker { coach: self.coach, position: self.position }
    }

    /// The mover's own win comes first, and then the threat that is due soonest. In misère it is
    /// a move that would lose.
    pub fn warning(&self) -> Option<Warning> {
        let (position, speaker) = (&*self.position, self.speaker());
        let (mover, game) = (position.game().to_move()?, position.game());
        let warning =
            |cell, player, is_urgent, text| Some(Warning { cell, player, is_urgent, text });
        let can_win = |cell, player| {
            let how =
                if position.completes_run(cell, player) { "" } else { " in one turn, starting" };
            format!("{} can win{how} with {}", speaker.subject(player), speaker.place(cell))
        };
        let mut open = position.list_threats();
        open.retain(|it| it.is_playable() && (it.player() == mover) == game.rules().is_misere());
        open.sort_by_key(|it| game.turn_order().wait(mover, it.player()));
        if game.rules().is_misere() {
            let places = open.iter().take(MOST_THREATS).map(|it| speaker.place(it.cell()));
            let text = format!("{} would lose with {}.", speaker.subject(mover), listed(places));
            return warning(open.first()?.cell(), mover, true, text);
        } else if let Some((cell, _)) = position.winning_move() {
            return warning(cell, mover, false, can_win(cell, mover) + ".");
        }
        let (cell, urgency) = block_due(position)?;
        let due = open.iter().find(|it| it.cell() == cell && !position.plans_turns());
        let owner = due.map_or(position.next_mover(), Threat::player);
        let others = open.iter().filter(|it| it.cell() != cell).take(MOST_THREATS - 1);
        let others = others.map(|it| match it.player() == owner {
            true => format!("with {}", speaker.place(it.cell())),
            false => format!("{} with {}", speaker.name(it.player()), speaker.place(it.cell())),
        });
        let threats = Vec::from_iter([can_win(cell, owner)].into_iter().chain(others));
        let it = if threats.len() == 1 { "it".to_owned() } else { speaker.place(cell) };
        let (you, next) = (speaker.name(mover), speaker.subject(position.next_mover()));
        let duty = match urgency {
            _ if position.has_forbidden_block() => format!(" The block is forbidden to {you}."),
            _ if game.rules().players() == 2 => String::new(),
            BlockUrgency::Now => format!(" It is up to {you} to block {it}."),
            BlockUrgency::Needed => format!(" That is too many for those after {you} to block."),
            BlockUrgency::Optional => format!(" {next} could still block {it} after {you}."),
        };
        let text = format!("{}.{duty}", listed(threats.into_iter()));
        warning(cell, owner, urgency != BlockUrgency::Optional, text)
    }

    /// One line on the turns since the mover's last: where each ended, and whether it blocked or,
    /// if that may be told, made a threat. Of a large crowd it has only those that did.
    pub fn recap(&mut self, tells_threats: bool) -> Option<String> {
        let (game, end) = (self.position.game(), self.position.ply());
        let mover = game.to_move()?;
        let earlier = (0..end).rev().skip_while(|&ply| game.mover_at(ply) == mover);
        let start = earlier.take_while(|&ply| game.mover_at(ply) != mover).last()?;
        let effects = self.replay(start, Effect::of);
        let speaker = self.speaker();
        let turns =
            effects.chunk_by(|a, b| a.player == b.player).filter(|it| it[0].player != mover);
        let turns = Vec::from_iter(turns.map(|turn| {
            let blocked = turn.iter().find_map(|it| it.blocked);
            let has_threat = tells_threats && turn.iter().any(|it| !it.threats.is_empty());
            let block = blocked.map(|owner| format!(" (blocks {})", speaker.name(owner)));
            (&turn[turn.len() - 1], block.or(has_threat.then(|| " (a threat)".to_owned())))
        }));
        let told = turns.iter().filter(|it| turns.len() <= MOST_TURNS || it.1.is_some());
        let told = told.take(MOST_TURNS).enumerate().map(|(index, (last, note))| {
            let (name, note) = (speaker.name(last.player), note.as_deref().unwrap_or_default());
            let mv = self.position.rules().placement().move_to(last.cell);
            match index {
                0 => format!("{name} played {}{note}", mv.in_words()),
                _ => format!("{name}\u{a0}{mv}{note}"),
            }
        });
        let told = Some(Vec::from_iter(told).join(", ")).filter(|it| !it.is_empty());
        Some(told.map_or("Nobody blocked this round.".to_owned(), |it| it + "."))
    }

    /// The last so many moves, each with its row, and if they may be told, the threats that
    /// these have made or brought into play.
    pub fn last_moves(&mut self, count: usize, tells_threats: bool) -> String {
        let (start, mut before) = (self.position.ply().saturating_sub(count), None);
        let moves = self.replay(start, |position, cell| {
            before.get_or_insert_with(|| position.list_threats());
            let player = position.mover();
            position.play(cell);
            (player, cell)
        });
        let (speaker, rules) = (self.speaker(), self.position.rules());
        let key = |it: &Threat| (it.cell(), it.player(), it.is_playable());
        let is_new =
            |new: &Threat| before.iter().all(|all| all.iter().all(|it| key(it) != key(new)));
        let new = self.position.list_threats().into_iter().filter(is_new);
        let new = new.map(|it| self.threat(it)).chain(self.turn_threat());
        let played = |(player, cell)| {
            format!("{} played {}.", speaker.subject(player), address(rules, cell))
        };
        let sentences = moves.into_iter().map(played).chain(new.filter(|_| tells_threats));
        Vec::from_iter(sentences).join(" ")
    }

    /// Every player's threats, those that can be played now first, and the forbidden cells.
    pub fn threats(&self) -> String {
        let mut threats = self.position.list_threats();
        threats.sort_by_key(|it| !it.is_playable());
        let told = Vec::from_iter(
            self.turn_threat().into_iter().chain(threats.into_iter().map(|it| self.threat(it))),
        );
        let told = if told.is_empty() { "Nobody has a threat.".to_owned() } else { told.join(" ") };
        told + &String::from_iter(self.forbidden().map(|it| format!(" {it}")))
    }

    /// The cells that are forbidden to the mover, and why, if there are any.
    pub fn forbidden(&self) -> Option<String> {
        let (cells, mover) = (self.position.game().forbidden(), self.position.mover());
        let all = listed(cells.iter().map(|(cell, foul)| format!("{cell} ({foul})")));
        (!cells.is_empty()).then(|| format!("Forbidden to {}: {all}.", self.speaker().name(mover)))
    }

    /// How a won game was decided.
    pub fn finish(&mut self) -> Option<Finish> {
        Finish::of(self.coach, self.position)
    }

    /// A win that takes several pieces of one turn, which no single cell shows.
    fn turn_threat(&self) -> Option<String> {
        let Warning { cell, player, .. } =
            self.position.plans_turns().then(|| self.warning())??;
        let (speaker, is_whole) = (self.speaker(), self.position.completes_run(cell, player));
        (!is_whole).then(|| {
            format!(
                "{} can win in one turn, starting {}.",
                speaker.subject(player),
                speaker.on(cell)
            )
        })
    }

    fn threat(&self, threat: Threat) -> String {
        let (speaker, is_misere) = (self.speaker(), self.position.rules().is_misere());
        let (who, at) = (speaker.subject(threat.player()), speaker.on(threat.cell()));
        let fate = if is_misere { "lose" } else { "win" };
        match (threat.is_playable(), is_misere) {
            (true, false) => format!("{who} can win {at}."),
            (true, true) => format!("{who} would lose {at}."),
            (false, _) => format!("{who} would {fate} {at}, which can't be played yet."),
        }
    }

    /// Goes back to a ply, and has `play` make each move again.
    fn replay<T>(
        &mut self,
        start: usize,
        mut play: impl FnMut(&mut Position, Cell) -> T,
    ) -> Vec<T> {
        let cells = self.position.history()[start..].to_vec();
        self.position.rewind(start);
        cells.into_iter().map(|cell| play(self.position, cell)).collect()
    }
}

/// "column 3, row 2" or "h8".
fn address(rules: Rules, cell: Cell) -> String {
    match rules.placement() {
        Placement::Gravity => format!("column {}, row {}", cell.column() + 1, cell.row() + 1),
        Placement::Free => cell.to_string(),
    }
}

fn shifted(rules: Rules, cell: Cell, right: isize, up: isize) -> Option<Cell> {
    let step = |at: usize, by: isize, cells: usize, is_ring: bool| match is_ring {
        true => Some((at as isize + by).rem_euclid(cells as isize) as usize),
        false => at.checked_add_signed(by).filter(|&at| at < cells),
    };
    let column = step(cell.column(), right, rules.width(), rules.surface().joins_sides())?;
    let row = step(cell.row(), up, rules.height(), rules.surface().joins_top_and_bottom())?;
    Some(Cell::new(column, row))
}
