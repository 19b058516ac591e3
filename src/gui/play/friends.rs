//! What the game screen says and offers in a game with friends.

use super::{Message, Play};
use crate::PlayerId;
use crate::gui::action::Action;
use crate::gui::friends::{Friends, Room, links};
use crate::gui::parts::counted;
use crate::gui::platform::drawable;
use crate::gui::stage::Words;
use crate::gui::style::Emphasis;
use crate::gui::tool::Tool;
use crate::rooms::{Offer, RoomAction, RoomSeat, RoomState};

const MOST_NAMED: usize = 3;

/// The parts of the headline that replace the usual ones. An empty part replaces nothing.
#[derive(Default)]
pub(super) struct Said {
    pub title: Option<String>,
    pub words: Option<Words>,
    /// They come before the usual ones in a finished game.
    pub buttons: Vec<Tool<Message>>,
}

pub(super) fn said(play: &Play) -> Said {
    match &play.session.friends {
        _ if play.is_earlier() || play.is_analysing() || play.is_reviewing() => Said::default(),
        None => Said::default(),
        Some(Friends::ByLink) => by_link(play),
        Some(Friends::InRoom(Room { state, trouble: Some(trouble), .. }))
            if play.outcome().is_none() =>
        {
            Said {
                title: Some(
                    if state.is_some() { "Reconnecting…" } else { "Connecting…" }.to_owned(),
                ),
                words: Some(Words::Warning(format!("{} Trying again…", drawable(trouble.clone())))),
                buttons: Vec::new(),
            }
        }
        Some(Friends::InRoom(Room { state: Some(state), .. })) => in_room(play, state),
        Some(Friends::InRoom(_)) if play.outcome().is_some() => Said::default(),
        Some(Friends::InRoom(_)) => {
            Said { title: Some("Connecting…".to_owned()), ..plain(String::new(), []) }
        }
    }
}

fn plain(words: String, buttons: impl IntoIterator<Item = Tool<Message>>) -> Said {
    Said { title: None, words: Some(Words::Plain(words)), buttons: Vec::from_iter(buttons) }
}

fn by_link(play: &Play) -> Said {
    let (session, table) = (&play.session, play.session.table());
    let offerers =
        Vec::from_iter(table.game().rules().player_ids().filter(|&it| table.offers_draw(it)));
    let has_offered = offerers.iter().any(|&it| session.is_here(it));
    let Some(friend) = links::receiver(table).filter(|_| links::is_due(table)) else {
        return match offerers[..] {
            [first, ..] if !has_offered => {
                let words = format!("{} offers a draw. A move declines it.", session.name(first));
                plain(words, [play.tool(Action::OfferDraw, "Agree")])
            }
            _ => Said::default(),
        };
    };
    let (name, copy) =
        (session.name(friend), [Tool::of(Action::CopyLink, "Copy link").main_if(true)]);
    match table.outcome() {
        Some(_) if table.game().rules().players() > 2 => {
            plain("Send this to your friends, who don't know yet.".to_owned(), copy)
        }
        Some(_) => plain(format!("Send this to {name}, who doesn't know yet."), copy),
        None => {
            let offer = if has_offered { " It has your offer of a draw." } else { "" };
            let words = format!("Copy the link, and open the one that comes back.{offer}");
            Said { title: Some(format!("Send this to {name}")), ..plain(words, copy) }
        }
    }
}

fn in_room(play: &Play, state: &RoomState) -> Said {
    let who = |holds: &dyn Fn(PlayerId, &RoomSeat) -> bool| {
        let seats = play.session.game().rules().player_ids().zip(&state.seats);
        Vec::from_iter(seats.filter(|&(player, seat)| holds(player, seat)).map(|it| it.0))
    };
    if !state.started {
        let title =
            Some(format!("Waiting for {}", counted(who(&|_, seat| seat.open).len(), "player")));
        let join = state.you.is_none().then(|| Tool::of(Action::Friends, "Join").main_if(true));
        let invite = Tool::of(Action::Share, "Invite").main_if(join.is_none());
        let words = "The game starts when every seat is taken.".to_owned();
        return Said { title, ..plain(words, join.into_iter().chain([invite])) };
    }
    let is_over = play.outcome().is_some();
    let has_say = |player| is_over || play.session.table().departure(player).is_none();
    let away = who(&|player, seat| seat.away && Some(player) != state.you && has_say(player));
    let absent = state.to_move.filter(|it| away.contains(it)).map(|it| play.session.name(it));
    let own = state.you.filter(|&you| has_say(you)).and_then(|you| state.seats.get(you.index()));
    let decline = |label| Tool::new(label, Message::Send(RoomAction::Decline)).tip(label, "Escape");
    match (state.offer, own, absent) {
        (_, Some(_), Some(name)) if state.can_forfeit => plain(
            format!("{name} has been away for over {}.", duration(state.forfeit_seconds)),
            [Tool::of(Action::Forfeit, "Count it as resigning").emphasis(Emphasis::Grave)],
        ),
        (Some(offer), Some(own), _) if own.agrees => {
            let rest =
                who(&|player, seat| seat.control.is_person() && !seat.agrees && has_say(player));
            let words = format!("Waiting for {} to agree to {}.", names(play, &rest), noun(offer));
            plain(words, [decline("Withdraw")])
        }
        (Some(offer), Some(_), _) => {
            let words = format!(
                "{} would like {}.",
                names(play, &who(&|_, seat| seat.agrees)),
                noun(offer)
            );
            plain(words, [Tool::of(action(offer), "Agree").main_if(true), decline("Decline")])
        }
        _ if is_over || play.is_persons_turn() => Said::default(),
        (_, Some(_), Some(name)) => {
            let wait = duration(state.forfeit_seconds);
            plain(format!("{name} is away. After {wait} you may count that as resigning."), [])
        }
        _ if !away.is_empty() => plain(format!("Away: {}.", names(play, &away)), []),
        _ if state.you.is_none() => plain("You are watching.".to_owned(), []),
        _ => Said::default(),
    }
}

/// The action that makes an offer, and accepts one.
fn action(offer: Offer) -> Action {
    match offer {
        Offer::Draw => Action::OfferDraw,
        Offer::TakeBack => Action::Undo,
        Offer::Rematch => Action::PlayAgain,
    }
}

pub(super) fn noun(offer: Offer) -> &'static str {
    match offer {
        Offer::Draw => "a draw",
        Offer::TakeBack => "a take-back",
        Offer::Rematch => "a rematch",
    }
}

fn names(play: &Play, players: &[PlayerId]) -> String {
    match players.len() {
        ..=MOST_NAMED => Vec::from_iter(players.iter().map(|&it| play.session.name(it))).join(", "),
        many => counted(many, "player"),
    }
}

fn duration(seconds: u64) -> String {
    match seconds {
        60.. if seconds.is_multiple_of(60) => counted(seconds as usize / 60, "minute"),
        _ => counted(seconds as usize, "second"),
    }
}
