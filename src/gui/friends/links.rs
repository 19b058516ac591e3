//! Games that go from friend to friend as links. Each device keeps its own copy, with its own
//! seats as `Human` and the other people's as `Remote`.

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
    let (saved, theirs) = (own.table().saved(), link.table(seed));
    let is_swapped = saved.is_swapped() != link.is_swapped();
    let own_seat = |it| if is_swapped { link.game().rules().player_after(it) } else { it };
    let mut players = link.game().rules().player_ids();
    if follows(link, &saved) && saved.outcome().is_none() {
        // Whoever has opened another's link, and not moved, has not taken that side.
        let is_own = |it| control(own.table(), own_seat(it)) == Control::Human;
        let has_moved = (0..saved.game().ply())
            .any(|ply| control(own.table(), own.table().seat_at(ply)) == Control::Human);
        let is_level = follows(&saved, link);
        let keeps_sides = has_moved
            || is_level
            || players.any(|it| is_own(it) && control(&theirs, it) == Control::Human);
        let mut table = if keeps_sides { with_sides(theirs, is_own) } else { theirs };
        for player in
            link.game().rules().player_ids().filter(|&it| is_level && own.table().offers_draw(it))
        {
            _ = table.offer_draw(player);
        }
        return (begin(table).in_slot(own.slot), None);
    }
    if !saved.game().history().starts_with(link.game().history()) {
        let why = match saved.outcome() {
            Some(_) => "This game is over, and that link has other moves.",
            None => {
                "That link has other moves than were played here, so the game stands as it was."
            }
        };
        return (own, Some(why));
    }
    // A friend's resignation may have crossed a move.
    let resigned =
        players.filter(|&it| link.departure(it) == Some(Ending::Resigned(it))).map(own_seat);
    let resigned = resigned.filter(|&it| control(own.table(), it) == Control::Remote);
    let is_news = !own.apply_all(resigned.map(Command::Resign).collect()).is_empty();
    let is_old = !is_news && !follows(link, &saved);
    (own, is_old.then_some("That link is from earlier in this game. Here it is as it stands."))
}

/// Whether a game has all that happened in another.
fn follows(later: &SavedGame, earlier: &SavedGame) -> bool {
    let has_left = |game: &SavedGame| {
        game.game().rules().player_ids().filter(|&it| game.departure(it).is_some()).count()
    };
    // In Swap2 a choice moves the game on, though it adds no stone.
    let is_choosing =
        |game: &SavedGame| matches!(game.table(0).opening_step(), Some(OpeningStep::Choose(_)));
    let progress = |game: &SavedGame| (game.game().ply(), !is_choosing(game));
    later.game().history().starts_with(earlier.game().history())
        && progress(later) >= progress(earlier)
        && has_left(later) >= has_left(earlier)
        && (earlier.ending().is_none() || later.ending().is_some())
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
