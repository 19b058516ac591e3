//! Games that go from friend to friend as links. Each device keeps its own copy, with its own
//! seats as `Human` and the other people's as `Remote`.

use std::cmp::Ordering;
use std::ops::Range;

use super::Friends;
use crate::gui::session::Session;
use crate::{Command, Control, Ending, OpeningStep, PlayerId, SavedGame, Table, fresh_seed};

pub(in crate::gui) const NEEDS_A_ROOM: &str = "A game with a clock needs a room.";

/// A game for links, with a new identity if it has none. The number at its end counts the rematches.
pub(in crate::gui) fn begin(mut table: Table) -> Session {
    if table.tag(SavedGame::ID_TAG).is_none() {
        table.set_tag(SavedGame::ID_TAG, format!("{:016x}-0", fresh_seed()));
    }
    _ = table.apply(Command::SetClock(None));
    Session::with_friends(table, Friends::ByLink)
}

/// The next game, which is the same whoever asks for it first.
pub(in crate::gui) fn rematch(table: &Table) -> SavedGame {
    let (id, mut next) = (table.tag(SavedGame::ID_TAG).unwrap_or_default(), table.clone());
    let counted =
        id.rsplit_once('-').and_then(|(name, round)| Some((name, round.parse::<u32>().ok()?)));
    let (name, round) = counted.unwrap_or((id, 0));
    _ = next.apply(Command::Rematch { rotate: true });
    next.set_tag(SavedGame::ID_TAG, format!("{name}-{}", round.wrapping_add(1)));
    next.saved()
}

/// The next friend who has to act, or to hear how it ended.
pub(in crate::gui) fn receiver(table: &Table) -> Option<PlayerId> {
    let (rules, active) = (table.game().rules(), table.active_seat());
    let order = std::iter::successors(Some(active), |&it| Some(rules.player_after(it)));
    let friends = Vec::from_iter(
        order.take(rules.players()).filter(|&it| control(table, it) == Control::Remote),
    );
    friends.iter().find(|&&it| table.departure(it).is_none()).or(friends.first()).copied()
}

/// Whether it is for the person here to send the link on.
pub(in crate::gui) fn is_due(table: &Table) -> bool {
    let is_person = |&it: &PlayerId| table.is_human(it);
    let (active, plies) = (table.active_seat(), 0..table.game().ply());
    let ended_by = match table.ending() {
        _ if table.outcome().is_none() => {
            return is_person(&active) && control(table, active) == Control::Remote;
        }
        Some(ending) => Some(ending.loser().unwrap_or(active)),
        None => plies.rev().map(|ply| table.seat_at(ply)).find(is_person),
    };
    ended_by.is_none_or(|it| control(table, it) == Control::Human)
}

/// What follows `#` in the link to send.
pub(in crate::gui) fn outgoing(table: &Table) -> String {
    let receiver = receiver(table);
    with_sides(table.clone(), |player| Some(player) == receiver).saved().link()
}

/// A friend's link, and this device's copy of that game if it has one. Returns the game as it now
/// stands, and why if that is not the link's.
pub(in crate::gui) fn receive(
    link: &SavedGame,
    own: Option<Session>,
    seed: u64,
) -> (Session, Option<&'static str>) {
    let is_same = |own: &Session| {
        (own.game().rules(), own.game().start()) == (link.game().rules(), link.game().start())
    };
    let Some(mut own) = own.filter(is_same) else {
        return (begin(link.table(seed)), link.config().clock().map(|_| NEEDS_A_ROOM));
    };
    let (ours, theirs) = (own.table().clone(), link.table(seed));
    let is_own = |it| control(&ours, same_player(it, &theirs, &ours)) == Control::Human;
    let shared = ours.game().shared_plies(theirs.game().history());
    let is_made = |plies: Range<usize>, by: &dyn Fn(Control) -> bool| {
        plies.into_iter().any(|ply| by(control(&ours, ours.seat_at(ply))))
    };
    // Two devices may each have played a computer's move.
    let is_forked = is_made(shared..ours.game().ply(), &Control::is_person);
    let order = match (shared < ours.game().ply(), shared < theirs.game().ply()) {
        (true, true) if is_forked => {
            return (
                own,
                Some(
                    "That link has other moves than were played here, so the game stands as it was.",
                ),
            );
        }
        (_, true) => Ordering::Greater,
        (true, false) => Ordering::Less,
        // In Swap2 a choice moves the game on, though it adds no stone.
        (false, false) => is_choosing(&ours).cmp(&is_choosing(&theirs)),
    };
    let is_over = ours.outcome().is_some();
    // A resignation that has crossed the game's last move came too late.
    let overrules = order.is_gt() && theirs.game().outcome().is_some();
    if (order.is_lt() || is_over) && !overrules {
        let is_news = !own.apply_all(resignations(&theirs, &ours)).is_empty();
        let is_same = order.is_eq() && ours.outcome() == theirs.outcome();
        let why = if is_over {
            "This game is over."
        } else {
            "That link is from earlier in this game. Here it is as it stands."
        };
        return (own, (!is_news && !is_same).then_some(why));
    }
    // Whoever has opened another's link, and not moved, has not taken that side.
    let players = || theirs.game().rules().player_ids();
    let keeps_sides = order.is_eq()
        || is_made(0..ours.game().ply(), &|it| it == Control::Human)
        || players().any(|it| is_own(it) && control(&theirs, it) == Control::Human);
    let offers =
        players().filter(|&it| order.is_eq() && ours.offers_draw(it)).map(Command::OfferDraw);
    let known = offers.chain(resignations(&ours, &theirs)).collect();
    let mut session =
        begin(if keeps_sides { with_sides(theirs.clone(), is_own) } else { theirs.clone() });
    session.apply_all(known);
    (session.in_slot(own.slot), None)
}

/// Those in one copy of a game, for another, whose moves they may have crossed.
fn resignations(from: &Table, to: &Table) -> Vec<Command> {
    let resigned = from
        .game()
        .rules()
        .player_ids()
        .filter(|&it| from.departure(it) == Some(Ending::Resigned(it)));
    resigned.map(|it| Command::Resign(same_player(it, from, to))).collect()
}

/// Swap2 may have exchanged the seats in one copy, and not yet in the other.
fn same_player(seat: PlayerId, from: &Table, to: &Table) -> PlayerId {
    if from.is_swapped() == to.is_swapped() { seat } else { from.game().rules().player_after(seat) }
}

fn is_choosing(table: &Table) -> bool {
    matches!(table.opening_step(), Some(OpeningStep::Choose(_)))
}

fn control(table: &Table, player: PlayerId) -> Control {
    table.config().seats()[player.index()].control()
}

/// The table as the holder of some of the people's seats has it.
fn with_sides(mut table: Table, is_own: impl Fn(PlayerId) -> bool) -> Table {
    for (player, seat) in table.game().rules().player_ids().zip(table.config().seats().to_vec()) {
        if seat.control().is_person() {
            let control = if is_own(player) { Control::Human } else { Control::Remote };
            _ = table.apply(Command::SetSeat(player, seat.with_control(control)));
        }
    }
    table
}
