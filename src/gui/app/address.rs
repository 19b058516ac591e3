//! The address of a page, which always holds the game.

use crate::gui::platform::Address;
use crate::gui::session::Session;
use crate::gui::store::{Store, Stored};
use crate::{Command, Config, Control, Game, Overrides, PositionError, PositionReader, SavedGame};

/// `usual` is the game that the bare address opens.
pub(super) fn of(session: &Session, usual: &Config) -> Address {
    // The bare address is the one to pass on, for a friend to play the computer too.
    let is_bare = *session.game() == Game::default() && session.config() == usual;
    let link = if is_bare { String::new() } else { session.game().share_code() };
    Address { link, snapshot: session.snapshot() }
}

/// The game at an address. The bare address has none, unless this tab had one there.
pub(super) fn open(
    Address { link, snapshot }: &Address,
    shown: &Session,
    store: &Store,
    seed: u64,
) -> Result<Option<Session>, PositionError> {
    let game = PositionReader::new(&Config::default(), &Overrides::default()).read(link)?;
    let find = |is_wanted: &dyn Fn(&SavedGame) -> bool| {
        store.games().flatten().find(|it| is_wanted(&it.saved))
    };
    let same_file = |own: &SavedGame| {
        let is_same = |it: &SavedGame| {
            (it.config(), it.game(), it.tree()) == (own.config(), own.game(), own.tree())
        };
        find(&is_same).map(|stored| stored.slot)
    };
    let tabs = Session::from_snapshot(snapshot, seed, same_file).filter(|it| *it.game() == game);
    if tabs.is_some() || link.is_empty() {
        return Ok(tabs);
    }
    // A game that was played here has its seats back, also if a friend has moved in it since.
    let resumed = |stored: Stored| Session::resumed(stored, seed);
    let answered = || {
        // The game on show is among the past games only once it has a move.
        let on_show = is_answered_by(&shown.table().saved(), &game).then(|| shown.clone());
        let mut own =
            on_show.or_else(|| find(&|saved| is_answered_by(saved, &game)).map(resumed))?;
        own.apply(Command::GoTo(game.clone())).ok().map(|_| own)
    };
    let people = || Config::for_link(game.rules());
    let own = find(&|saved| *saved.game() == game).map(resumed).or_else(answered);
    Ok(Some(own.unwrap_or_else(|| Session::new(people().table(game.clone(), seed)))))
}

/// Whether the game is this one between people, up to a round later.
fn is_answered_by(saved: &SavedGame, game: &Game) -> bool {
    let (config, earlier, rules) = (saved.config(), saved.game(), game.rules());
    config.controls().all(|control| control == Control::Human)
        && (config.clock(), saved.outcome()) == (None, None)
        && (earlier.rules(), earlier.start()) == (rules, game.start())
        && game.history().starts_with(earlier.history())
        && game.ply() - earlier.ply() <= rules.players() * rules.longest_turn()
}
