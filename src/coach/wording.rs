//! The English of the coach's reasons.

use std::fmt;

use super::adviser::turns_to;
use super::explanation::{Explanation, Refutation};
use super::forced_win::{ForcedWin, Idea, Theme, falls_to, is_under};
use super::hint::{Advice, Reason};
use super::steps::Effect;
use super::tactics::{fullest_window, has_no_safe_move, threats};
use super::{Coach, Finish, MistakeKind, Tip};
use crate::rules::{Cell, Foul, Game, Placement, PlayerId, Replay};
use crate::search::bounds::Value;
use crate::search::position::Position;

/// A win that takes more turns than this is one that only perfect play finds.
const FAR_OFF: usize = 8;

impl MistakeKind {
    /// What such a move does, in a few words, as in "column 3 misses a win". The wording may change.
    pub fn summary(self) -> &'static str {
        match self {
            Self::MissedWin => "misses a win",
            Self::MissedBlock => "misses a block",
            Self::GaveWin => "gives away a win",
            Self::AllowedFork => "allows two threats",
            Self::AllowedForcedWin => "walks into a trap",
            Self::WorseResult => "gives up a win or a draw",
            Self::QuickerLoss => "makes the win easier",
            Self::Doubtful => "is doubtful",
        }
    }
}

/// A few words, such as "stacked threats". The wording may change.
impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Threat => "a plain threat",
            Self::PoisonedColumn => "a poisoned column",
            Self::OpenTwo => "room at both ends",
            Self::DoubleThreat => "a double threat",
            Self::StackedThreats => "stacked threats",
            Self::SeriesOfThreats => "a series of threats",
            Self::NoSafeMove => "no safe move",
            Self::OddEven => "odd and even rows",
            Self::OpenThree => "an open three",
            Self::FourThree => "a four-three",
            Self::SeriesOfFours => "a series of fours",
            Self::ForbiddenBlock => "a forbidden block",
        })
    }
}

impl fmt::Display for Tip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let advice = match self {
            Self::WinFirst => "look for a win of your own before anything else",
            Self::CheckLines => "follow every line through a rival's last piece",
            Self::LookAbove => "ask what the cell above your piece is worth to a rival",
            Self::KeepOwnThreat => "leave the cell under your own threat to a rival",
            Self::WatchOpenEnds => "treat a line with room at both ends as a threat already",
            Self::WatchCrossings => "look for empty cells where two lines of one player cross",
            Self::WatchStacks => "watch the cells just above and below a threat",
            Self::TryThreatsFirst => "try out the moves that force a block, for both sides",
            Self::SaveThreats => {
                "save a threat that can simply be blocked, until the block helps you"
            }
            Self::TakeKeyCell => "ask where your rival would like to play, and get there first",
            Self::KeepRunsOpen => "prefer the cell that lies on more of your possible runs",
            Self::BuildOnOddRows => {
                "build your threats on odd rows, and cut off your rival's on even rows"
            }
            Self::BuildOnEvenRows => {
                "build your threats on even rows, and cut off your rival's on odd rows"
            }
            Self::CountSafeMoves => "count the safe moves that each side has left",
            Self::WatchFouls => "note the forbidden cells, and the rival's lines that lead to them",
        };
        write!(f, "Next time, {advice}.")
    }
}

/// The coach, speaking of one position.
pub(super) struct Speaker<'a> {
    pub coach: &'a Coach,
    pub position: &'a Position,
}

/// Players, cells and numbers.
impl Speaker<'_> {
    fn game(&self) -> &Game {
        self.position.game()
    }

    fn has_gravity(&self) -> bool {
        self.game().rules().placement() == Placement::Gravity
    }

    fn is_pupil(&self, player: PlayerId) -> bool {
        self.coach.pupil == Some(player)
    }

    pub fn name(&self, player: PlayerId) -> String {
        if self.is_pupil(player) { "you".to_owned() } else { self.coach.plain_name(player) }
    }

    /// The name at the start of a sentence.
    pub fn subject(&self, player: PlayerId) -> String {
        if self.is_pupil(player) { "You".to_owned() } else { self.name(player) }
    }

    fn possessive(&self, player: PlayerId) -> String {
        if self.is_pupil(player) { "your".to_owned() } else { self.name(player) + "'s" }
    }

    /// A verb in the present, to follow a player's name.
    fn verb(&self, player: PlayerId, verb: &str) -> String {
        match verb {
            _ if self.is_pupil(player) => verb.to_owned(),
            "have" => "has".to_owned(),
            _ => format!("{verb}s"),
        }
    }

    /// "column 3" or "h8".
    pub fn place(&self, cell: Cell) -> String {
        self.game().rules().placement().move_to(cell).in_words()
    }

    fn opening_place(&self, cell: Cell) -> String {
        self.place(cell).replace("column", "Column")
    }

    /// "in columns 2 and 6" or "on h8 and h13".
    fn at(&self, cells: &[Cell]) -> String {
        let placement = self.game().rules().placement();
        let moves = listed(cells.iter().map(|&cell| placement.move_to(cell).to_string()));
        match cells {
            _ if !self.has_gravity() => format!("on {moves}"),
            [_] => format!("in column {moves}"),
            _ => format!("in columns {moves}"),
        }
    }

    /// "in column 3, row 4" or "on h8".
    pub fn on(&self, cell: Cell) -> String {
        let row = self.has_gravity().then(|| format!(", row {}", cell.row() + 1));
        self.at(&[cell]) + &row.unwrap_or_default()
    }

    /// "three on this diagonal". Beside a move, "this column" would be taken for the move's.
    fn holding(&self, run: &[Cell], player: PlayerId) -> String {
        let pieces = run.iter().filter(|&&cell| self.game().owner(cell) == Some(player)).count();
        format!("{} {}", in_words(pieces), along(run).replace("this column", "a column"))
    }

    /// "in 3 turns", or for a long one "with perfect play".
    fn how_soon(&self, value: Value) -> String {
        match turns_to(self.game(), value) {
            turns if turns > FAR_OFF => "with perfect play".to_owned(),
            turns => in_turns(turns),
        }
    }

    /// Who gains from the mover's loss.
    fn rival(&self) -> String {
        match self.game().rules().players() {
            2 => self.name(self.position.next_mover()),
            _ => "a rival".to_owned(),
        }
    }
}

/// Forced wins.
impl Speaker<'_> {
    /// "force a win in 3 turns, starting with column 4", to follow the winner's name and "let" or "can".
    fn winning(&self, win: &ForcedWin, is_quicker: bool) -> String {
        let (first, soon) = (win.line[0], in_turns(win.turns));
        let force = if is_quicker { "force a quicker win," } else { "force a win" };
        match win.preparation.first() {
            _ if win.is_self_inflicted => force.trim_end_matches(',').to_owned(),
            None if win.theme == Some(Theme::PoisonedColumn) => {
                format!("win on top of it, {}", along(&win.runs[0]))
            }
            None if win.idea == Some(Idea::Run) && win.line.len() == 2 => {
                format!("win with {}", self.place(win.line[1]))
            }
            None if self.has_gravity() && win.threats.iter().any(|&it| is_under(first, it)) => {
                "win in one turn, by opening the cell above it".to_owned()
            }
            None => "win in one turn".to_owned(),
            Some(&key) if key == first || win.setup == 0 => format!("{force} {soon}"),
            Some(&key) if self.has_gravity() && is_under(first, key) => {
                format!("{force} {soon}, starting on top of it")
            }
            Some(&key) => format!("{force} {soon}, starting with {}", self.place(key)),
        }
    }

    /// The same for a long line, by what its first answer does, which can be seen on the board.
    fn replying(&self, reply: &Refutation, win: &ForcedWin) -> Option<String> {
        // The sentence on what decides it names that threat.
        (reply.reason != Reason::MakesThreat(win.threats[0])).then_some(())?;
        let mut later = self.position.clone();
        later.play(win.line[0]);
        let deed = Speaker { position: &later, ..*self }.deed(reply.reason, &reply.run)?;
        let place = match self.position.opened_by(win.line[0]) == Some(reply.cell) {
            true => "on top of it".to_owned(),
            false => self.place(reply.cell),
        };
        let (deed, soon) = (deed.replace(" this ", " a "), in_turns(win.turns));
        Some(format!("play {place}, which {deed} and wins {soon}"))
    }

    /// The sentences on what decides a line, each after a space.
    fn decision(&self, win: &ForcedWin) -> String {
        let (rules, winner, threat) = (self.game().rules(), win.winner, win.threats[0]);
        let loser = self.game().mover_at(self.game().ply() + win.line.len().max(2) - 2);
        let (count, at) = (in_words(win.threats.len()), self.at(&win.threats));
        let opening = match (win.preparation.len(), win.is_forcing) {
            (0, _) => "There are",
            (1, _) => "That makes",
            (_, true) => "Each move is a threat, until there are",
            _ => "Against the best defence, that leads to",
        };
        let threat_stands = || {
            let has = self.verb(winner, if win.setup == 0 { "have" } else { "get" });
            let who = match win.setup {
                0 | 1 => self.subject(winner),
                _ => format!("Against the best defence, {}", self.name(winner)),
            };
            format!("{who} {has} a threat {}", self.on(threat))
        };
        let runs_out =
            format!("{} {} out of safe moves", self.name(loser), self.verb(loser, "run"));
        let [three, four] = [2, 1].map(|less| in_words(rules.connect().saturating_sub(less)));
        let text = match (win.idea, win.theme) {
            (Some(Idea::Zugzwang), None) => {
                let loser = self.game().turn_order().after(winner);
                format!("{} {} out of safe moves.", self.subject(loser), self.verb(loser, "run"))
            }
            (_, None | Some(Theme::Threat | Theme::PoisonedColumn)) => return String::new(),
            _ if rules.stones() > 1 => "There are more threats than one turn can block.".to_owned(),
            (_, Some(Theme::OpenTwo | Theme::OpenThree)) => format!(
                "That turns an open {three} {} into {four} with room at both ends, and only one end can be blocked.",
                along(&win.runs[0])
            ),
            (_, Some(Theme::FourThree)) => format!(
                "That makes a {four} and an open {three} at once. The {four} has to be blocked, and the {three} then wins."
            ),
            (_, Some(Theme::ForbiddenBlock)) => format!(
                "It ends with a four that {} may not block, as {threat} is then forbidden.",
                self.name(loser)
            ),
            (_, Some(Theme::StackedThreats)) => format!(
                "{opening} {count} threats stacked {}: to block one opens the next.",
                self.at(&[threat])
            ),
            (_, Some(Theme::NoSafeMove)) => format!("{}, and {runs_out}.", threat_stands()),
            (_, Some(Theme::OddEven)) => {
                format!("{}. {}, so {runs_out}.", threat_stands(), self.parity(threat, winner))
            }
            _ => format!("{opening} {count} threats at once, {at}."),
        };
        format!(" {text}")
    }

    fn parity(&self, cell: Cell, owner: PlayerId) -> String {
        let rows = if cell.row() % 2 == 1 { "even" } else { "odd" };
        format!(
            "That is an {rows} row, which falls to {} once the other columns are full",
            self.name(owner)
        )
    }
}

/// Mistakes.
impl Speaker<'_> {
    pub fn mistake(&self, it: &Explanation) -> String {
        let (mover, played, better) = (self.game().turn(), it.played, it.better[0]);
        let blamed = self.opening_place(played);
        let loss = |win: &ForcedWin| {
            let reply = it.reply.as_ref().and_then(|reply| self.replying(reply, win));
            let how =
                reply.unwrap_or_else(|| self.winning(win, it.kind == MistakeKind::QuickerLoss));
            format!("{blamed} let {} {how}.{}", self.name(win.winner), self.decision(win))
        };
        let foul = self.game().foul_at(played).filter(|_| it.kind != MistakeKind::MissedWin);
        if let Some(foul) = foul {
            return format!(
                "{blamed} made {foul}, which is forbidden and loses. {}",
                self.advice(it)
            );
        }
        match (it.kind, it.win.as_ref().filter(|_| it.is_taught)) {
            (MistakeKind::MissedWin, win) => {
                let had =
                    it.runs.first().map(|run| format!(" had {}, and", self.holding(run, mover)));
                let verb = if self.game().to_place() > 1 { "won, starting" } else { "won" };
                let instead =
                    win.filter(|win| win.winner != mover).map(|it| format!(" {}", loss(it)));
                let (had, instead) = (had.unwrap_or_default(), instead.unwrap_or_default());
                let (subject, better) = (self.subject(mover), self.place(better));
                format!("{subject}{had} could have {verb} with {better}.{instead}")
            }
            (MistakeKind::MissedBlock, Some(win)) if !it.runs.is_empty() => {
                self.missed_block(it, win)
            }
            (MistakeKind::GaveWin, _) if self.game().rules().is_misere() => {
                let run = self.game().rules().run_in_words();
                format!("{blamed} made {run}, which loses. {}", self.advice(it))
            }
            (_, Some(win)) if win.winner != mover => format!("{} {}", loss(win), self.advice(it)),
            (_, Some(win)) => {
                let fault = match (it.spoiled_threat(self.position), it.worths[0]) {
                    (Some(_), _) => "lay under that threat, and so let it be blocked",
                    (_, Some(worth)) if worth.bounds.high <= 0 => "left no forced win",
                    _ => "seems to let that slip",
                };
                let (subject, soon) = (self.subject(mover), in_turns(win.turns));
                let (better, decision) = (self.place(better), self.decision(win));
                format!(
                    "{subject} could have won {soon}, starting with {better}.{decision} {blamed} {fault}."
                )
            }
            (_, None) => format!("{blamed} {}. {}", self.verdict(it), self.advice(it)),
        }
    }

    fn missed_block(&self, it: &Explanation, win: &ForcedWin) -> String {
        let (game, owner, better) = (self.game(), win.winner, it.better[0]);
        let (subject, mover, place) =
            (self.subject(owner), self.name(game.turn()), self.place(better));
        let duty = match it.has_one_answer() {
            true => format!("so {mover} had to play {place}"),
            false => format!("so {mover} had to act, as with {place}"),
        };
        let open = threats(self.position, owner);
        if open.len() > 1 && !self.position.plans_turns() {
            let (count, at) = (in_words(open.len()), self.at(&open));
            let too_many = "That was too many to leave to the others";
            return format!("{subject} had {count} threats, {at}. {too_many}, {duty}.");
        }
        let had = format!("{subject} had {}", self.holding(&it.runs[0], owner));
        if game.rules().players() == 2 {
            return format!("{had}, {duty}.");
        }
        // In a crowd the threat may have become playable through a third player's move.
        let under = |gap: &Cell| Some(Cell::new(gap.column(), gap.row().checked_sub(1)?));
        let under = open.first().and_then(under).filter(|_| self.has_gravity());
        let is_recent = |cell: &Cell| {
            game.history().iter().rev().take(game.rules().players() - 1).any(|it| it == cell)
        };
        let opener = under.filter(is_recent).and_then(|cell| game.owner(cell));
        let opened = opener.filter(|&it| it != owner);
        let opened = opened.map(|it| format!(", and {} had played under the gap", self.name(it)));
        let why = match self.position.next_mover() == owner {
            true => "Nobody else was left to block",
            false => "The players in between could not stop it alone",
        };
        format!("{had}{}. {why}, {duty}.", opened.unwrap_or_default())
    }

    /// What is wrong with a move that has no line to teach.
    fn verdict(&self, it: &Explanation) -> String {
        match (it.kind, it.worths[0].map(|worth| worth.bounds.high)) {
            (MistakeKind::QuickerLoss, Some(value)) => {
                format!("loses sooner to perfect play, {}", in_turns(turns_to(self.game(), value)))
            }
            (MistakeKind::AllowedForcedWin, _) => format!("lets {} force a win", self.rival()),
            (_, Some(value @ ..0)) => format!("lets {} win {}", self.rival(), self.how_soon(value)),
            (MistakeKind::WorseResult, _) => "leaves no forced win".to_owned(),
            _ => format!("seems to help {}", self.rival()),
        }
    }

    /// What the better move does.
    fn advice(&self, it: &Explanation) -> String {
        let (better, bounds) = (it.better[0], it.worths[1].map(|worth| worth.bounds));
        let is_cut = |win: &ForcedWin| {
            win.has_early_idea()
                && win.winner != self.game().turn()
                && win.cells().any(|it| it == better)
        };
        let is_taken = |win: &ForcedWin| {
            win.winner == self.position.next_mover()
                && win.setup > 0
                && win.preparation.first() == Some(&better)
        };
        let deed = match (it.purpose.0, &it.purpose.1[..]) {
            _ if !it.is_taught || self.game().rules().is_misere() => None,
            _ if it.win.as_ref().is_some_and(is_taken) => {
                Some(format!("gets there before {}", self.name(self.position.next_mover())))
            }
            _ if it.win.as_ref().is_some_and(is_cut) => Some("cuts that off".to_owned()),
            (reason, run) => self.deed(reason, run).map(|deed| deed.replace(" this ", " a ")),
        };
        let keeps = |chances: f32| {
            let [kept, played] = [chances, it.chances[0]].map(|it| (100.0 * it).round());
            (kept >= played + 5.0).then(|| format!("keeps chances of {kept}%, against {played}%"))
        };
        let result = match (bounds, keeps(it.chances[1])) {
            (Some(best), _) if best.low > 0 => format!("wins {}", self.how_soon(best.low)),
            (Some(best), _) if best.low == 0 => "keeps a draw".to_owned(),
            (_, Some(keeps)) if it.practical.is_none() => keeps,
            (Some(best), _) if best.high < 0 && self.game().rules().players() == 2 => {
                "holds out longer".to_owned()
            }
            _ if it.kind == MistakeKind::Doubtful => "looks better".to_owned(),
            _ => "avoids that loss".to_owned(),
        };
        let deed = deed.map(|deed| format!(" {deed}, and")).unwrap_or_default();
        match it.practical.and_then(|(cell, chances)| Some((cell, keeps(chances)?))) {
            Some((cell, keeps)) => {
                format!(
                    "{} {keeps}, and {} {result}.",
                    self.opening_place(cell),
                    self.place(better)
                )
            }
            None => format!("{}{deed} {result}.", self.opening_place(better)),
        }
    }

    /// What a quiet move builds or spoils, if anything.
    fn deed(&self, reason: Reason, run: &[Cell]) -> Option<String> {
        let pieces = |player| format!("{} {}", self.possessive(player), self.holding(run, player));
        match reason {
            Reason::MakesThreat(cell) => Some(format!("makes a threat {}", self.on(cell))),
            Reason::Builds => Some(format!("adds to {}", pieces(self.game().turn()))),
            Reason::Spoils(rival) => Some(format!("cuts off {}", pieces(rival))),
            Reason::Blocks(rival) => Some(format!("blocks {}", pieces(rival))),
            _ => None,
        }
    }
}

/// Hints.
impl Speaker<'_> {
    pub fn hint(&self, it: &Advice) -> String {
        let (mover, rules) = (self.game().turn(), self.game().rules());
        let reason = match (it.reason, &it.win) {
            (Reason::Wins, Some(win)) if win.turns == 1 && !win.is_self_inflicted => {
                let does =
                    if win.line.len() == 1 { "completes" } else { "lets this turn complete" };
                format!("it {does} the run {}.", along(&win.runs[0]))
            }
            (Reason::Wins, Some(win)) => {
                format!("it wins {}.{}", in_turns(win.turns), self.decision(win))
            }
            (Reason::HoldsOut, Some(win)) => self.hopeless(win),
            (Reason::AvoidsLoss, Some(win)) => format!(
                "it avoids a trap. {} would let {} {}.{}",
                self.opening_place(win.line[0]),
                self.name(win.winner),
                self.winning(win, it.worth.bounds.high < 0 && self.game().rules().players() == 2),
                self.decision(win)
            ),
            (Reason::MakesThreat(cell), _) if self.falls_to_mover(cell, it.cell) => {
                format!("it makes a threat {}. {}.", self.on(cell), self.parity(cell, mover))
            }
            (Reason::Waits(owner, cell), _) => format!(
                "it keeps out of {}, where a piece would lie under {} threat.",
                self.place(cell),
                self.possessive(owner)
            ),
            (Reason::PossibleRuns(count), _) => {
                let (safe, name) =
                    (rules.is_misere() && !self.position.hands_over_win(it.cell), self.name(mover));
                let runs = match count {
                    0 => "no run".to_owned(),
                    1 => "one run".to_owned(),
                    _ => format!("{} runs", in_words(count)),
                };
                match (safe, count) {
                    (true, _) => {
                        format!("it is safe for now, and lies on {runs} that {name} could make.")
                    }
                    (_, 0) => "it is a waiting move, which builds nothing.".to_owned(),
                    _ => format!("it lies on {runs} that {name} could still make."),
                }
            }
            (reason, _) => {
                let deed = self.deed(reason, &it.run);
                format!("it {}.", deed.as_deref().unwrap_or("is the only move"))
            }
        };
        let outlook = match it.longer {
            Some(longer) => format!(
                " {} holds out longer against perfect play, but this gives better chances against a rival who can err.",
                self.opening_place(longer)
            ),
            None if it.worth.bounds.low > 0 && it.reason != Reason::Wins => {
                format!(
                    " {} can then win {}.",
                    self.subject(mover),
                    self.how_soon(it.worth.bounds.low)
                )
            }
            None => String::new(),
        };
        format!("Try {}: {reason}{outlook}", self.place(it.cell))
    }

    /// Whether a threat that a move makes will have to wait, on a row that suits the mover.
    fn falls_to_mover(&self, threat: Cell, played: Cell) -> bool {
        let is_next = self.position.is_open(threat) || is_under(played, threat);
        !is_next && falls_to(self.game(), threat) == Some(self.game().turn())
    }

    fn hopeless(&self, win: &ForcedWin) -> String {
        let (winner, name) = (win.winner, self.name(win.winner));
        let open = threats(self.position, winner);
        let has = self.verb(winner, "have");
        let is_cornered = has_no_safe_move(self.position);
        match open[..] {
            _ if is_cornered && self.game().rules().is_renju() => {
                "every cell that is left is forbidden.".to_owned()
            }
            [cell] if self.position.has_forbidden_block() => {
                format!("{name} {has} a four, and the block on {cell} is forbidden.")
            }
            [_, _, ..]
                if self.position.next_mover() == winner
                    && self.game().to_place() == 1
                    && !self.game().rules().is_misere() =>
            {
                format!(
                    "{name} {has} {} threats, {}, and only one can be blocked.",
                    in_words(open.len()),
                    self.at(&open)
                )
            }
            _ if win.theme == Some(Theme::PoisonedColumn) && is_cornered => {
                format!("no safe move is left, and {name} can then {}.", self.winning(win, false))
            }
            _ => format!(
                "it may hold out longest, but {name} can then {}.{}",
                self.winning(win, false),
                self.decision(win)
            ),
        }
    }
}

/// The steps of a line. The position is the one after the step.
impl Speaker<'_> {
    pub fn step(&self, it: &Effect) -> (String, Vec<Cell>) {
        let (game, player, place) = (self.game(), it.player, self.place(it.cell));
        let (subject, verb) = (self.subject(player), |verb| self.verb(player, verb));
        let run_of = |cell, owner| fullest_window(self.position, cell, owner).unwrap_or_default();
        if let Some(foul) = game.foul() {
            return (
                format!("{subject} {} {place}, which makes {foul} and loses.", verb("play")),
                vec![it.cell],
            );
        }
        let won = game.winning_line();
        let opening = match it.blocked {
            _ if !won.is_empty() && !game.rules().is_misere() => {
                return (format!("{subject} {} with {place}.", verb("win")), won);
            }
            Some(owner) => {
                format!(
                    "{subject} {} {} threat with {place}",
                    verb("block"),
                    self.possessive(owner)
                )
            }
            None if it.is_cornered && it.opens_win => {
                format!(
                    "{subject} {} no safe move left, and {} {place}",
                    verb("have"),
                    verb("play")
                )
            }
            None => format!("{subject} {} {place}", verb("play")),
        };
        let open = threats(self.position, player);
        let above = self.position.opened_by(it.cell).filter(|_| it.opens_win);
        let is_stacked = |&cell: &Cell| {
            self.position
                .opened_by(cell)
                .filter(|&above| self.position.completes_run(above, player))
        };
        let runs = |cells: &[Cell]| cells.iter().flat_map(|&cell| run_of(cell, player)).collect();
        let (rest, cells) = match (above, &open[..], &it.threats[..], &it.run) {
            _ if !won.is_empty() => {
                (format!(", which makes {} and loses", game.rules().run_in_words()), won)
            }
            (Some(above), ..) => {
                let next = game.turn();
                let opens = format!(", which opens the cell above it for {}", self.name(next));
                (opens, run_of(above, next))
            }
            (_, [_, _, ..], [_, ..], _) => {
                let (count, at) = (in_words(open.len()), self.at(&open));
                (format!(", which makes {count} threats at once, {at}"), runs(&open))
            }
            (_, &[cell], [_, ..], _) => match is_stacked(&cell) {
                Some(above) => (
                    format!(", which makes two threats stacked {}", self.at(&open)),
                    runs(&[cell, above]),
                ),
                None if self.position.has_forbidden_block() => (
                    format!(", which makes a four whose block on {cell} is forbidden"),
                    runs(&open),
                ),
                None => (format!(", which threatens to win {}", self.at(&open)), runs(&open)),
            },
            (_, _, &[cell, ..], _) => {
                (format!(", which makes a threat {}", self.on(cell)), runs(&[cell]))
            }
            (.., Some(run)) if !game.rules().is_misere() => {
                (format!(", which makes {}", self.holding(run, player)), run.clone())
            }
            _ => (String::new(), Vec::new()),
        };
        (format!("{opening}{rest}."), cells)
    }

    /// `open` has the winner's threats before `last`, which is the move before the winning one.
    pub fn finish(&self, it: &Finish, winning: Cell, open: &[Cell], last: &Effect) -> String {
        let (winner, loser) = (self.game().turn(), self.subject(last.player));
        let won = format!("{} won with {}.", self.subject(winner), self.place(winning));
        let why = match (it.blocker(), open.len()) {
            (Some(_), 2..) => {
                let (count, at) = (in_words(open.len()), self.at(open));
                format!("{loser} faced {count} threats, {at}, and could block only one.")
            }
            (Some(_), _) => format!("{loser} had the last chance to block it."),
            (None, _) if last.has_forbidden_block => {
                format!("{loser} could not block there, as it was forbidden.")
            }
            (None, _) if open.contains(&last.cell) => {
                format!("{loser} had to block that column, which opened the cell above.")
            }
            (None, _) if last.is_cornered => {
                format!("{loser} had no safe move left, and opened that cell.")
            }
            (None, _) => format!("{loser} opened that cell."),
        };
        let earlier = it.opener().filter(|&opener| opener != last.player);
        let earlier =
            earlier.map(|opener| format!(" {} had opened that cell.", self.subject(opener)));
        format!("{won}{} {why}", earlier.unwrap_or_default())
    }

    /// How a game that ended with a foul was decided.
    pub fn foul(&self, cell: Cell, foul: Foul) -> String {
        format!("{} played {cell}, which made {foul}, and so lost.", self.subject(PlayerId::FIRST))
    }

    pub fn filling(&self, cells: &[Cell]) -> String {
        format!("{} moves fill the board, and make no new threat.", cells.len())
    }
}

/// "in this row", "in this column" or "on this diagonal".
fn along(run: &[Cell]) -> &'static str {
    match run {
        [first, second, ..] if first.row() == second.row() => "in this row",
        [first, second, ..] if first.column() == second.column() => "in this column",
        [_, _, ..] => "on this diagonal",
        _ => "here",
    }
}

fn in_turns(turns: usize) -> String {
    if turns == 1 { "in one turn".to_owned() } else { format!("in {turns} turns") }
}

fn in_words(number: usize) -> String {
    let words = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(number).map_or_else(|| number.to_string(), |&word| word.to_owned())
}

/// "a, b and c".
pub(super) fn listed(items: impl Iterator<Item = String>) -> String {
    match &Vec::from_iter(items)[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        all => all.concat(),
    }
}
