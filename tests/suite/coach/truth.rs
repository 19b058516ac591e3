//! Reads the coach's English, and checks each sentence against the referee and a perfect player. A
//! sentence that it can't read counts as false.

use std::collections::BTreeSet;

use inarow::{Cell, Game, Move, Outcome, Placement, PlayerId, Square};

use super::facts::*;
use crate::common::referee::Referee;
use crate::common::*;

pub const NAMES: [&str; 4] = ["Red", "Blue", "Green", "Gold"];
const NUMBERS: [&str; 10] =
    ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// What a text is about.
pub struct Claim<'a> {
    pub judge: &'a mut Judge,
    pub game: &'a Game,
    /// The move played or hinted.
    pub mv: Move,
    pub line: &'a [Move],
    pub cells: &'a [Cell],
}

/// The texts that stand for each `{}` of a pattern, each as short as it can be.
fn parts<'a, const N: usize>(text: &'a str, pattern: &str) -> Option<[&'a str; N]> {
    let mut pieces = pattern.split("{}");
    let (mut rest, mut found) = (text.strip_prefix(pieces.next()?)?, Vec::new());
    for piece in pieces {
        let end =
            if found.len() + 1 == N { rest.strip_suffix(piece)?.len() } else { rest.find(piece)? };
        found.push(&rest[..end]);
        rest = &rest[end + piece.len()..];
    }
    found.try_into().ok().filter(|_| rest.is_empty())
}

fn player(name: &str) -> Option<PlayerId> {
    NAMES.iter().position(|&it| it == name).map(|index| PlayerId::new(index as u8))
}

fn number(word: &str) -> Option<usize> {
    NUMBERS.iter().position(|&it| it == word).or(word.parse().ok())
}

/// Whether the text on the last two moves of a game is true.
pub fn finish_holds(game: &Game, text: &str) -> Option<bool> {
    let (before, &[.., last, winning]) = (game.at_ply(game.ply() - 2), game.history()) else {
        return None;
    };
    if let Some([name, cell, foul]) = parts(text, "{} played {}, which made {}, and so lost.") {
        let is_foul = is_foul(&game.at_ply(game.ply() - 1), winning, Some(foul));
        return Some(is_foul && player(name) == game.owner(winning) && cell == winning.to_string());
    }
    let (winner, loser) = (game.owner(winning)?, before.turn());
    let (open, is_opened) = (threats(&before, winner), above(last) == winning);
    let mv = game.moves().next_back()?;
    let claim = Claim { judge: &mut Judge::None, game: &before, mv, line: &[], cells: &[] };
    let holds = |sentence: &str| {
        let (name, deed) = sentence.split_once(' ')?;
        let is_true = if let Some([named]) = parts(deed, "won with {}") {
            return Some(player(name)? == winner && claim.parse(named)? == mv);
        } else if deed == "had opened that cell" {
            return Some(
                game.owner(Cell::new(winning.column(), winning.row() - 1)) == player(name),
            );
        } else if let Some([count, at]) =
            parts(deed, "faced {} threats, {}, and could block only one")
        {
            claim.are_threats(&before, winner, count, at)?
        } else {
            match deed {
                "had the last chance to block it" => {
                    open.contains(&winning) && !is_foul(&before, winning, None)
                }
                "could not block there, as it was forbidden" => {
                    open.contains(&winning) && is_foul(&before, winning, None)
                }
                "had to block that column, which opened the cell above" => {
                    is_opened && open.contains(&last)
                }
                "had no safe move left, and opened that cell" => {
                    let referee = Referee::of(&before);
                    is_opened
                        && referee.open_cells().into_iter().all(|it| referee.after(it).has_win())
                }
                _ => deed == "opened that cell" && is_opened,
            }
        };
        Some(is_true && player(name)? == loser)
    };
    Some(text.strip_suffix('.')?.split(". ").all(|sentence| holds(sentence) == Some(true)))
}

impl Claim<'_> {
    /// The first sentence that is not true.
    pub fn falsehood<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let text = text.strip_suffix('.').unwrap_or("no full stop");
        text.split(". ").find(|sentence| self.holds(sentence) != Some(true))
    }

    fn parse(&self, words: &str) -> Option<Move> {
        self.game.rules().parse_move(words.to_lowercase().trim_start_matches("column ")).ok()
    }

    /// The position before each move of the line, and at its end.
    pub fn positions(&self) -> Vec<Game> {
        let mut games = vec![self.game.clone()];
        self.line.iter().for_each(|&mv| games.push(after(games.last().unwrap(), mv)));
        games
    }

    pub fn winner(&self) -> Option<PlayerId> {
        if let Outcome::Won(winner) = self.positions().pop()?.outcome()? {
            Some(winner)
        } else {
            None
        }
    }

    /// The positions after each of the winner's moves but the last.
    pub fn after_own_moves(&self) -> Vec<Game> {
        let is_own =
            |it: &Game| Some(it.mover_at(it.ply() - 1)) == self.winner() && it.outcome().is_none();
        self.positions().into_iter().skip(1).filter(is_own).collect()
    }

    /// Where the line's last threats stand.
    pub fn decided(&self) -> Game {
        self.after_own_moves().pop().unwrap_or_else(|| after(self.game, self.line[0]))
    }

    pub fn last_cell(&self) -> Option<Cell> {
        self.positions().pop()?.history().last().copied()
    }

    /// Whether a player wins from a later position, as soon as the words say.
    fn wins(&mut self, later: &Game, winner: PlayerId, how_soon: &str) -> Option<bool> {
        let turns = match parts(how_soon, "in {} turns") {
            Some([turns]) => number(turns)?,
            None if how_soon == "in one turn" => 1,
            None => (how_soon == "with perfect play").then_some(usize::MAX)?,
        };
        let Some(value) = self.judge.value(later, winner) else { return Some(true) };
        let end = self.game.ply() + self.game.empty_cells() + 1 - value.unsigned_abs() as usize;
        let mover = |ply| self.game.mover_at(ply);
        let begins = |&ply: &usize| {
            mover(ply) == mover(end - 1) && (ply == self.game.ply() || mover(ply - 1) != mover(ply))
        };
        Some(value > 0 && (self.game.ply()..end).filter(begins).count() <= turns)
    }

    fn value_after(&mut self, mv: Move) -> Option<i32> {
        self.judge.value(&after(self.game, mv), self.game.turn())
    }

    /// Whether a window in that direction holds so many of a player's pieces and nothing else. It has
    /// to pass through `cell`, or else lie among the cells pointed at.
    fn has(&self, game: &Game, owner: PlayerId, holding: &str, cell: Option<Cell>) -> Option<bool> {
        let (count, direction) = holding.split_once(' ')?;
        let (rules, count) = (game.rules(), number(count)?);
        let steps: &[(usize, isize)] = match direction.rsplit(' ').next()? {
            "row" => &[(1, 0)],
            "column" => &[(0, 1)],
            _ => &[(1, 1), (1, -1)],
        };
        let window = |(start, (right, up)): (Cell, (usize, isize))| {
            let wraps = rules.surface() != inarow::Surface::Flat;
            let at = |step: usize| {
                let column = start.column() + step * right;
                let column = if wraps { column % rules.width() } else { column };
                let cell = Cell::new(column, start.row().checked_add_signed(step as isize * up)?);
                rules.contains(cell).then_some(cell)
            };
            (0..rules.connect()).map(at).collect::<Option<Vec<_>>>()
        };
        let fits = |window: Vec<Cell>| {
            let of = |square| window.iter().filter(|&&it| game.square(it) == square).count();
            let is_meant = cell
                .map_or(window.iter().all(|it| self.cells.contains(it)), |it| window.contains(&it));
            is_meant
                && of(Square::Piece(owner)) == count
                && of(Square::Empty) + count == window.len()
        };
        let starts = cells(rules).flat_map(|cell| steps.iter().map(move |&step| (cell, step)));
        Some(starts.filter_map(window).any(fits))
    }

    /// "in column 3, row 4" or "on h8".
    fn cell(&self, words: &str) -> Option<Cell> {
        match parts(words, "in column {}, row {}") {
            Some([column, row]) => Some(Cell::new(number(column)? - 1, number(row)? - 1)),
            None => self.parse(words.strip_prefix("on ")?)?.cell(),
        }
    }

    /// Whether "in columns 2 and 5" or "on h8 and h9" are that many threats of a player's.
    fn are_threats(&self, game: &Game, owner: PlayerId, count: &str, at: &str) -> Option<bool> {
        let words = at.split([' ', ',']).filter_map(|word| game.rules().parse_move(word).ok());
        let named: BTreeSet<_> = words.filter_map(|mv| game.landing(mv).ok()).collect();
        Some(named.len() == number(count)? && named.is_subset(&threats(game, owner)))
    }

    fn holds(&mut self, text: &str) -> Option<bool> {
        if let Some([mv, reason]) = parts(text, "Try {}: {}") {
            return Some(self.parse(mv)? == self.mv && self.reason_holds(reason)?);
        }
        self.decision_holds(text)
            .or_else(|| self.threat_holds(text))
            .or_else(|| self.verdict_holds(text))
    }

    /// The sentences on how the line is decided.
    fn decision_holds(&mut self, text: &str) -> Option<bool> {
        let (winner, own, rules) = (self.winner()?, self.after_own_moves(), self.game.rules());
        let (decided, last) = (self.decided(), self.last_cell()?);
        let is_forcing = own.iter().all(|game| !threats(game, winner).is_empty());
        for (opening, fits) in [
            ("There are ", own.is_empty() || rules.stones() > 1),
            ("That makes ", own.len() == 1),
            ("Each move is a threat, until there are ", is_forcing),
            ("Against the best defence, that leads to ", true),
        ] {
            let Some(rest) = text.strip_prefix(opening) else { continue };
            if let Some([count, at]) = parts(rest, "{} threats at once, {}") {
                return Some(fits && self.are_threats(&decided, winner, count, at)?);
            } else if let Some([count, at]) =
                parts(rest, "{} threats stacked {}: to block one opens the next")
            {
                let stacks = stack_to(&decided, winner, last) == number(count);
                return Some(fits && stacks && self.are_threats(&decided, winner, "one", at)?);
            } else if rest == "more threats than one turn can block" {
                let lost = self.positions().into_iter().rfind(|it| {
                    it.turn() != winner && it.to_place() == rules.stones() && it.outcome().is_none()
                })?;
                return Some(Referee::of(&lost).is_threatened() && !Referee::of(&lost).can_hold());
            }
        }
        if let Some([name, cell]) =
            parts(text, "It ends with a four that {} may not block, as {} is then forbidden")
        {
            return Some(
                player(name)? == decided.turn() && is_forbidden_block(&decided, cell.parse().ok()?),
            );
        }
        let open_ends = |game: &Game| {
            let runs = threats(game, winner)
                .into_iter()
                .map(|it| Referee::of(game).runs_through(it, winner));
            let runs = Vec::from_iter(runs);
            runs.len() == 2 && runs[0].intersection(&runs[1]).count() >= rules.connect() - 1
        };
        let pattern =
            "That turns an open {} into {} with room at both ends, and only one end can be blocked";
        if let Some([holding, more]) = parts(text, pattern) {
            let had = self.has(&decided.at_ply(decided.ply() - 1), winner, holding, None)?;
            return Some(had && number(more)? + 1 == rules.connect() && open_ends(&decided));
        } else if let Some([four, three]) = parts(text, "That makes a {} and an open {} at once") {
            let lengths = [number(four)? + 1, number(three)? + 2] == [rules.connect(); 2];
            let is_shared =
                Referee::of(&decided).runs_through(last, winner).contains(own[0].history().last()?);
            return Some(
                lengths && is_forcing && own.len() == 2 && open_ends(&decided) && is_shared,
            );
        } else if parts::<2>(text, "The {} has to be blocked, and the {} then wins").is_some() {
            return Some(is_forcing && !Referee::of(&own[0]).has_win());
        }
        let cornered = self
            .positions()
            .into_iter()
            .rfind(|it| it.turn() != winner && it.outcome().is_none())?;
        let runs_out = |name| Some(player(name)? == cornered.turn() && has_no_safe_move(&cornered));
        if let Some([parity, loser]) = parts(text, "{}, so {} runs out of safe moves") {
            return Some(self.parity_holds(parity, last)? && runs_out(loser)?);
        } else if let Some([threat, loser]) = parts(text, "{}, and {} runs out of safe moves") {
            return Some(self.decision_holds(threat)? && runs_out(loser)?);
        } else if let Some([loser]) = parts(text, "{} runs out of safe moves") {
            return runs_out(loser);
        }
        let ([name, at], game) = match parts(text, "Against the best defence, {} gets a threat {}")
        {
            Some(found) => (found, &cornered),
            None => (parts(text, "{} has a threat {}").zip(Some(self.game))).or(parts(
                text,
                "{} gets a threat {}",
            )
            .zip(own.first()))?,
        };
        Some(self.cell(at)? == last && winning_cells(game, player(name)?).contains(&last))
    }

    /// Counts the moves that fill every other column, and then this one up to the cell.
    fn parity_holds(&self, text: &str, cell: Cell) -> Option<bool> {
        let pattern = "That is an {} row, which falls to {} once the other columns are full";
        let [parity, name] = parts(text, pattern)?;
        let is_before = |it: &Cell| it.column() != cell.column() || it.row() < cell.row();
        let is_empty = |it: &Cell| self.game.square(*it) == Square::Empty;
        let moves = cells(self.game.rules()).filter(is_before).filter(is_empty).count();
        let owner = self.game.mover_at(self.game.ply() + moves);
        Some(player(name)? == owner && parity == ["odd", "even"][cell.row() % 2])
    }

    /// The sentences on wins and threats that were there to see.
    fn threat_holds(&mut self, text: &str) -> Option<bool> {
        let (game, mover) = (self.game, self.game.turn());
        if let Some([first, name, duty]) = parts(text, "{}, so {} had to {}") {
            let mv =
                self.parse(duty.strip_prefix("play ").or(duty.strip_prefix("act, as with "))?)?;
            let winner = self.winner()?;
            let fails = |this: &mut Self, mv| this.wins(&after(game, mv), winner, "in one turn");
            let is_known = self.judge.value(game, mover).is_some();
            let loses_to_another = |mv| {
                game.rules().players() > 2
                    && !after(game, mv).children().all(|it| it.1.outcome().is_none())
            };
            let is_only = game.legal_moves().all(|it| {
                it == mv
                    || fails(self, it) == Some(true)
                    || loses_to_another(it)
                    || game.rules().players() > 3
            });
            let stops = !is_known || fails(self, mv) == Some(false);
            let why = match first {
                "Nobody else was left to block" => Referee::of(game).next_player() == winner,
                "That was too many to leave to the others"
                | "The players in between could not stop it alone" => {
                    let opened = above(game.landing(self.mv).ok()?);
                    let is_next = Referee::of(game).next_player() == winner;
                    fails(self, self.mv)? && (is_next || self.last_cell()? != opened)
                }
                _ => self.threat_holds(first)?,
            };
            return Some(
                player(name)? == mover && why && stops && (is_only || duty.starts_with("act")),
            );
        } else if let Some([had, opener]) = parts(text, "{}, and {} had played under the gap") {
            let lies_under = |&cell: &Cell| {
                game.owner(cell) == player(opener)
                    && threats(game, self.winner().unwrap()).contains(&above(cell))
            };
            return Some(game.history().iter().any(lies_under) && self.threat_holds(had)?);
        } else if let Some([first, verb, mv]) = parts(text, "{} could have won{}with {}") {
            let (next, name) = (after(game, self.parse(mv)?), first.split(' ').next()?);
            let how_soon = verb.strip_suffix(", starting ").unwrap_or("").trim();
            let wins = match (verb, how_soon) {
                (" ", _) => next.outcome() == Some(Outcome::Won(mover)),
                (_, "") => self.wins(&next, mover, "in one turn")?,
                _ => self.wins(&next, mover, how_soon)?,
            };
            let had = first.strip_suffix(", and").map_or(Some(true), |it| self.threat_holds(it))?;
            return Some(player(name)? == mover && wins && had);
        } else if let Some([name, count, at]) = parts(text, "{} had {} threats, {}") {
            return self.are_threats(game, player(name)?, count, at);
        }
        let [name, holding] = parts(text, "{} had {}")?;
        self.has(game, player(name)?, holding, None)
    }

    /// "force a win in 3 turns, starting with column 2", after the line's first move.
    fn winning_holds(&mut self, winner: PlayerId, text: &str) -> Option<bool> {
        let positions = self.positions();
        let (next, first) = (positions.get(1)?, self.game.landing(self.line[0]).ok()?);
        let wins_with = |mv| Some(next.after(mv).ok()?.outcome() == Some(Outcome::Won(winner)));
        if let Some([along]) = parts(text, "win on top of it, {}") {
            let holding = format!("{} {along}", self.game.rules().connect() - 1);
            let is_on_top = self.last_cell()? == above(first) && self.line.len() == 2;
            return Some(
                is_on_top && wins_with(self.line[0])? && self.has(next, winner, &holding, None)?,
            );
        } else if let Some(rest) = text.strip_suffix(", by opening the cell above it") {
            return Some(
                threats(next, winner).contains(&above(first))
                    && self.winning_holds(winner, rest)?,
            );
        } else if let Some([place, deed, how_soon]) = parts(text, "play {}, which {} and wins {}") {
            let (mv, later) = (self.line[1], positions.get(2)?);
            let is_named = match place {
                "on top of it" => later.history().last() == Some(&above(first)),
                _ => self.parse(place)? == mv,
            };
            let mut reply = Claim { judge: self.judge, game: next, mv, line: &[], cells: &[] };
            let does = next.turn() == winner && reply.deed_holds(mv, deed)?;
            return Some(is_named && does && self.wins(later, winner, how_soon)?);
        } else if let Some([mv]) = parts(text, "win with {}") {
            return wins_with(self.parse(mv)?);
        } else if let Some(rest) = text.strip_prefix("force a quicker win") {
            let value = self.value_after(self.line[0]);
            let lasts = |mv| value.is_none() || self.value_after(mv) > value;
            let is_quicker = next.at_ply(next.ply() - 1).legal_moves().any(lasts);
            let plain = format!("force a win{}", rest.trim_start_matches(','));
            return Some(is_quicker && self.winning_holds(winner, &plain)?);
        } else if text == "force a win" {
            return self.wins(next, winner, "with perfect play");
        }
        let text = text.trim_start_matches("force a ").strip_prefix("win ")?;
        let Some((how_soon, start)) = text.split_once(", starting ") else {
            return self.wins(next, winner, text);
        };
        let keyed = self.after_own_moves().into_iter().next()?;
        let starts = match start {
            "on top of it" => keyed.history().last() == Some(&above(first)),
            _ => keyed.moves().next_back() == self.parse(start.strip_prefix("with ")?),
        };
        Some(starts && self.wins(next, winner, how_soon)? && self.wins(&keyed, winner, how_soon)?)
    }

    /// The sentences that begin with a move, and say what it does.
    fn verdict_holds(&mut self, text: &str) -> Option<bool> {
        let (game, mover) = (self.game, self.game.turn());
        if let Some([name, how_soon]) = parts(text, "{} can then win {}") {
            return Some(
                player(name)? == mover && self.wins(&after(game, self.mv), mover, how_soon)?,
            );
        } else if text.starts_with("That is an") {
            let mut made = winning_cells(&after(game, self.mv), mover).into_iter();
            return Some(made.any(|cell| {
                self.cells.contains(&cell) && self.parity_holds(text, cell) == Some(true)
            }));
        }
        let text = text.replace(" would let", " let");
        let split = text.match_indices(' ').nth(usize::from(text.starts_with("Column")))?.0;
        let mv = self.parse(&text[..split])?;
        self.deed_holds(mv, &text[split + 1..])
    }

    /// What a move does, to follow its name or "it".
    fn deed_holds(&mut self, mv: Move, text: &str) -> Option<bool> {
        let (game, mover, next) = (self.game, self.game.turn(), self.game.after(mv).ok()?);
        let (cell, rival) = (game.landing(mv).ok()?, Referee::of(game).next_player());
        let [value, compared] = [mv, self.mv].map(|mv| self.value_after(mv));
        let is_better = value.zip(compared).is_none_or(|(value, compared)| value > compared);
        if let Some([name, winning]) = parts(text, "let {} {}") {
            return Some(mv == self.line[0] && self.winning_holds(player(name)?, winning)?);
        } else if let Some([_]) = parts(text, "lay under that threat, and so let it be {}") {
            return Some(
                above(cell) == self.last_cell()? && threats(&next, mover).contains(&above(cell)),
            );
        } else if let Some([_]) = parts(text, "holds out longer against perfect play, but {}") {
            return Some(is_better && value.is_none_or(|value| value < 0));
        } else if let Some([own, other]) = parts(text, "{}%, and {}") {
            let other = other.replace("column", "Column");
            return Some(self.deed_holds(mv, &format!("{own}%"))? && self.verdict_holds(&other)?);
        } else if let Some([kept, played]) = parts(text, "keeps chances of {}%, against {}%") {
            let is_unranked = game.rules().players() > 2 || value < Some(0);
            return Some((is_better || is_unranked) && number(kept)? > number(played)?);
        } else if let Some([safe, runs]) = parts(text, "is {} for now, and {}") {
            return Some(
                safe == "safe"
                    && next.outcome() != Some(Outcome::Won(rival))
                    && self.deed_holds(mv, runs)?,
            );
        } else if let Some((first, second)) = text.split_once(", and ") {
            return Some(self.deed_holds(mv, first)? && self.deed_holds(mv, second)?);
        } else if let Some([verb, name, holding]) = (["adds to", "cuts off", "blocks"].into_iter())
            .find_map(|verb| parts(text.strip_prefix(verb)?, " {}'s {}").map(|[a, b]| [verb, a, b]))
        {
            let owner = player(name)?;
            return Some(
                (owner == mover) == (verb == "adds to")
                    && self.has(game, owner, holding, Some(cell))?,
            );
        } else if let Some([at]) = parts(text, "makes a threat {}") {
            return Some(
                next.outcome().is_none() && winning_cells(&next, mover).contains(&self.cell(at)?),
            );
        } else if let Some([how_soon]) = parts(text, "wins {}") {
            return self.wins(&next, mover, how_soon);
        } else if let Some([how_soon]) = parts(text, "loses sooner to perfect play, {}") {
            let lasts =
                game.legal_moves().any(|it| self.value_after(it) > value) || value.is_none();
            return Some(lasts && self.wins(&next, rival, how_soon)?);
        } else if let Some([name, how_soon]) =
            parts(text, "lets {} win {}")
                .or(parts(text, "lets {} force a win").map(|[it]| [it, "with perfect play"]))
        {
            let mut rivals = game
                .rules()
                .player_ids()
                .filter(|&it| it != mover && player(name).is_none_or(|named| named == it));
            let is_lost = value.is_none_or(|value| value < 0);
            return Some(
                is_lost
                    && (name == "a rival"
                        || rivals.any(|it| self.wins(&next, it, how_soon) == Some(true))),
            );
        } else if let Some([count, _]) = parts(text, "lies on {} that {} make") {
            let count = count.split(' ').next().map(|it| if it == "no" { "none" } else { it });
            let is_flat = game.rules().surface() == inarow::Surface::Flat;
            return Some(!is_flat || live_runs(game, cell) == number(count?)?);
        } else if let Some([column, name]) =
            parts(text, "keeps out of {}, where a piece would lie under {}'s threat")
        {
            let shunned = game.landing(self.parse(column)?).ok()?;
            return Some(
                shunned != cell && winning_cells(game, player(name)?).contains(&above(shunned)),
            );
        } else if let Some([name]) = parts(text, "gets there before {}") {
            let keyed = self.after_own_moves().into_iter().next()?;
            return Some(player(name) == self.winner() && keyed.history().last() == Some(&cell));
        } else if let Some([foul]) = parts(text, "made {}, which is forbidden and loses") {
            return Some(is_foul(game, cell, Some(foul)));
        } else if let Some([_]) = parts(text, "made {} in a row, which loses") {
            return Some(next.outcome() == Some(Outcome::Won(rival)));
        }
        Some(match text {
            "cuts that off" => self.cells.contains(&cell) && self.winner()? != mover,
            "keeps a draw" => value.is_none_or(|value| value >= 0),
            "holds out longer" => is_better,
            "avoids that loss" => is_better || game.rules().players() > 2,
            "left no forced win" | "leaves no forced win" => value.is_none_or(|value| value <= 0),
            "is the only move" => game.legal_moves().len() == 1,
            "is a waiting move, which builds nothing" => {
                self.deed_holds(mv, "lies on no run that it could make")?
            }
            // These say that they are estimates, which only stand where no solver can check them.
            "looks better" | "seems to let that slip" => {
                value.is_none() || game.rules().players() > 2
            }
            _ => {
                text.starts_with("seems to help") && (value.is_none() || game.rules().players() > 2)
            }
        })
    }

    fn reason_holds(&mut self, text: &str) -> Option<bool> {
        let (game, mover, next) = (self.game, self.game.turn(), after(self.game, self.mv));
        if text == "it avoids a trap" {
            let (own, other) = (self.value_after(self.mv), self.value_after(self.line[0]));
            return Some(
                game.rules().players() > 2 || own.zip(other).is_none_or(|(own, other)| own > other),
            );
        } else if let Some([along]) = parts(text, "it completes the run {}") {
            let holding = format!("{} {along}", game.rules().connect() - 1);
            return Some(
                next.outcome() == Some(Outcome::Won(mover))
                    && self.has(game, mover, &holding, None)?,
            );
        } else if text.starts_with("it lets this turn complete the run") {
            return Some(next.turn() == mover && Referee::of(&next).has_win());
        } else if let Some([name, count, at]) =
            parts(text, "{} has {} threats, {}, and only one can be blocked")
        {
            return Some(game.to_place() == 1 && self.are_threats(game, player(name)?, count, at)?);
        } else if let Some([name, winning]) =
            parts(text, "it may hold out longest, but {} can then {}")
        {
            return self.winning_holds(player(name)?, winning);
        }
        if let Some([name, cell]) = parts(text, "{} has a four, and the block on {} is forbidden") {
            return Some(player(name)? != mover && is_forbidden_block(game, cell.parse().ok()?));
        } else if let Some([name, winning]) =
            parts(text, "no safe move is left, and {} can then {}")
        {
            let is_cornered = game.children().all(|(_, next)| Referee::of(&next).has_win());
            return Some(is_cornered && self.winning_holds(player(name)?, winning)?);
        }
        self.deed_holds(self.mv, text.strip_prefix("it ")?)
    }

    /// Whether a step's text is true of the last move of a game.
    pub fn step_holds(&self, game: &Game, text: &str) -> Option<bool> {
        let before = game.at_ply(game.ply() - 1);
        let (mover, mv, cell) = (before.turn(), game.moves().next_back()?, *game.history().last()?);
        if let Some([count]) = parts(text, "{} moves fill the board, and make no new threat.") {
            let earlier = game.at_ply(game.ply() - number(count)?);
            let is_old = |it| winning_cells(game, it).is_subset(&winning_cells(&earlier, it));
            return Some(game.rules().is_misere() || game.rules().player_ids().all(is_old));
        }
        let text = text.strip_prefix(NAMES[mover.index()])?.trim().strip_suffix('.')?;
        let (deed, effect) = text.split_once(", which ").unwrap_or((text, ""));
        let (does, named) = if let Some([named]) = parts(deed, "wins with {}") {
            (game.outcome() == Some(Outcome::Won(mover)), named)
        } else if let Some([name, named]) = parts(deed, "blocks {}'s threat with {}") {
            (threats(&before, player(name)?).contains(&cell), named)
        } else if let Some([named]) = parts(deed, "has no safe move left, and plays {}") {
            (has_no_safe_move(&before) || Referee::of(&before).is_threatened(), named)
        } else {
            (true, deed.strip_prefix("plays ")?)
        };
        let has_effect = if let Some([name]) = parts(effect, "opens the cell above it for {}") {
            game.rules().placement() == Placement::Gravity
                && threats(game, player(name)?).contains(&above(cell))
        } else if let Some([count, at]) = parts(effect, "makes {} threats at once, {}") {
            self.are_threats(game, mover, count, at)?
        } else if let Some([at]) = parts(effect, "makes two threats stacked {}") {
            let is_stacked = |&it: &Cell| winning_cells(game, mover).contains(&above(it));
            self.are_threats(game, mover, "one", at)? && threats(game, mover).iter().any(is_stacked)
        } else if let Some([at]) = parts(effect, "threatens to win {}") {
            self.are_threats(game, mover, "one", at)?
        } else if let Some([at]) = parts(effect, "makes a threat {}") {
            winning_cells(game, mover).contains(&self.cell(at)?)
        } else if let Some([at]) = parts(effect, "makes a four whose block on {} is forbidden") {
            is_forbidden_block(game, at.parse().ok()?)
        } else if let (Some([foul]), true) =
            (parts(effect, "makes {} and loses"), game.rules().is_renju())
        {
            is_foul(&before, cell, Some(foul))
        } else if effect.ends_with("in a row and loses") {
            game.outcome() == Some(Outcome::Won(Referee::of(&before).next_player()))
        } else {
            effect.is_empty()
                || self.has(game, mover, effect.strip_prefix("makes ")?, Some(cell))?
        };
        Some(does && has_effect && self.parse(named)? == mv)
    }
}
