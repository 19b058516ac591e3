//! Games that go from friend to friend as links. Each device keeps its own copy, with its own
//! seat as `Human` and the other people's as `Remote`.

use std::cmp::Ordering;

use super::Friends;
use crate::gui::session::Session;
use crate::{
    Command, Config, Control, Ending, OpeningStep, PlayerId, SavedGame, Table, fresh_seed,
};

pub(in crate::gui) const NEEDS_A_ROOM: &str = "A game with a clock needs a room.";

/// A game for links, with a new identity if it has none. The number at its end counts the rematches.
pub(in crate::gui) fn begin(mut table: Table) -> Session {
    if table.tag(SavedGame::ID_TAG).is_none() {
        table.set_tag(SavedGame::ID_TAG, format!("{:016x}-0", fresh_seed()));
    }
    _ = table.apply(Command::SetClock(None));
    let own = own_seat(table.config());
    Session::with_friends(with_sides(table, |it| Some(it) == own), Friends::ByLink)
}

/// The first `Human` seat. A device plays only one, so friends get any others.
pub(super) fn own_seat(config: &Config) -> Option<PlayerId> {
    let mut seats = config.rules().player_ids().zip(config.controls());
    seats.find(|it| it.1 == Control::Human).map(|it| it.0)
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

/// Whether it is for the person here to send the link on: to move, or to tell how it ended.
pub(in crate::gui) fn is_due(table: &Table) -> bool {
    let is_person = |&it: &PlayerId| table.is_human(it);
    let (active, plies) = (table.active_seat(), 0..table.game().ply());
    let ended_by = match table.ending() {
        _ if table.outcome().is_none() => {
            return is_person(&active) && control(table, active) == Control::Remote;
        }
        Some(ending) => Some(ending.loser().unwrap_or(active)),
        // The caretaker and the computers may have ended it here.
        None if table.config().only_person().is_some_and(|it| table.departure(it).is_some()) => {
            None
        }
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
    let (rules, theirs) = (link.game().rules(), link.table(seed));
    let Some(mut own) =
        own.filter(|it| (it.game().rules(), it.game().start()) == (rules, link.game().start()))
    else {
        return (begin(theirs), link.config().clock().map(|_| NEEDS_A_ROOM));
    };
    let ours = own.table().clone();
    let (order, is_over) = (compare(&theirs, &ours), ours.outcome().is_some());
    let is_taken = match order {
        // A resignation that has crossed the game's last move came too late.
        Some(Ordering::Greater) => !is_over || theirs.outcome().is_some(),
        Some(Ordering::Equal) => !is_over,
        _ => false,
    };
    if !is_taken {
        let is_news = !own.apply_all(resignations(&theirs, &ours)).is_empty();
        let why = match order {
            _ if is_news => None,
            Some(Ordering::Equal) => None,
            Some(Ordering::Greater) => Some("This game is over."),
            Some(Ordering::Less) => {
                Some("That link is from earlier in this game. Here it is as it stands.")
            }
            None => Some(
                "That link has other moves than were played here, so the game stands as it was.",
            ),
        };
        return (own, why);
    }
    let is_same_point = order == Some(Ordering::Equal);
    let offers = rules
        .player_ids()
        .filter(|&it| is_same_point && ours.offers_draw(it))
        .map(Command::OfferDraw);
    let known = offers.chain(resignations(&ours, &theirs)).collect();
    // Whoever has opened another's link, and not moved, has not taken that side.
    let has_moved =
        (0..ours.game().ply()).any(|ply| control(&ours, ours.seat_at(ply)) == Control::Human);
    let is_own = |it| control(&ours, same_player(it, &theirs, &ours)) == Control::Human;
    let mut session = begin(if is_same_point || has_moved {
        with_sides(theirs.clone(), is_own)
    } else {
        theirs.clone()
    });
    session.apply_all(known);
    (session.in_slot(own.slot), None)
}

/// Whether their copy of a game has got further than ours. Nothing, if a person has played otherwise in it.
fn compare(theirs: &Table, ours: &Table) -> Option<Ordering> {
    let (shared, plies) = (ours.game().shared_plies(theirs.game().history()), ours.game().ply());
    let is_settled = |table: &Table| table.opening_step().is_none() && table.outcome().is_none();
    let is_persons = |ply| control(ours, ours.seat_at(ply)).is_person();
    // In Swap2 a choice moves the game on, though it adds no stone.
    let has_chosen = |table: &Table| !matches!(table.opening_step(), Some(OpeningStep::Choose(_)));
    Some(match (shared < theirs.game().ply(), shared < plies, theirs.ending().zip(ours.ending())) {
        _ if is_settled(theirs) && is_settled(ours) && theirs.is_swapped() != ours.is_swapped() => {
            return None;
        }
        // Two devices may each have played a computer's move, and then theirs will do.
        (true, ..) if (shared..plies).any(is_persons) => return None,
        (true, ..) => Ordering::Greater,
        (_, true, _) => Ordering::Less,
        // Of two endings that have crossed, both devices pick the same.
        (.., Some((their_ending, our_ending))) => our_ending.loser().cmp(&their_ending.loser()),
        _ => has_chosen(theirs).cmp(&has_chosen(ours)),
    })
}

/// Commands that repeat one copy's resignations in another, which may not have heard of them.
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

fn control(table: &Table, player: PlayerId) -> Control {
    table.config().seats()[player.index()].control()
}

/// Makes the chosen people's seats `Human`, and the other people's `Remote`.
fn with_sides(mut table: Table, is_own: impl Fn(PlayerId) -> bool) -> Table {
    for (player, seat) in table.game().rules().player_ids().zip(table.config().seats().to_vec()) {
        if seat.control().is_person() {
            let control = if is_own(player) { Control::Human } else { Control::Remote };
            _ = table.apply(Command::SetSeat(player, seat.with_control(control)));
        }
    }
    table
}
