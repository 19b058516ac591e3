//! The links that open games. A page's address is always one.

use crate::gui::friends::{Friends, Room, links};
use crate::gui::platform::{Address, site};
use crate::gui::session::{Session, Unrated};
use crate::gui::store::Store;
use crate::rooms::Invitation;
use crate::{Config, Control, Game, Overrides, PositionError, PositionReader, SavedGame};

/// A game, and why it is not quite the link's.
pub(super) type Opened = (Session, Option<&'static str>);

/// `usual` is the game that the bare address opens.
pub(super) fn of(session: &Session, usual: &Config) -> Address {
    let link = match &session.friends {
        Some(Friends::ByLink) => links::outgoing(session.table()),
        Some(Friends::InRoom(room)) => {
            room.invitation.on_page(&site()).split('#').skip(1).collect()
        }
        // The bare address is the one to pass on, for a friend to play the computer too.
        None if *session.game() == Game::default() && session.config() == usual => String::new(),
        None => session.table().saved().link(),
    };
    Address { link, snapshot: session.snapshot() }
}

/// The game at an address. The bare address has none, unless this tab had one there.
pub(super) fn open(
    Address { link, snapshot }: &Address,
    shown: &Session,
    store: &Store,
    seed: u64,
) -> Result<Option<Opened>, PositionError> {
    let stored =
        |holds: &dyn Fn(&SavedGame) -> bool| store.find(holds).map(|it| Session::resumed(it, seed));
    if let Some(invitation) =
        Invitation::find(link).or_else(|| Invitation::find(&format!("{}#{link}", site())))
    {
        let tag = invitation.to_string();
        let own = stored(&|saved| saved.tag(Friends::TAG) == Some(&tag));
        return Ok(Some((own.unwrap_or_else(|| before_room(invitation, Config::default())), None)));
    }
    let reader = PositionReader::new(&Config::default(), &Overrides::default());
    let (game, linked) = (reader.read(link)?, reader.read_link(link).transpose()?);
    let same_file = |own: &SavedGame| {
        let is_same = |it: &SavedGame| {
            (it.config(), it.game(), it.tree(), Friends::id(it))
                == (own.config(), own.game(), own.tree(), Friends::id(own))
        };
        store.find(is_same).map(|stored| stored.slot)
    };
    let tabs = Session::from_snapshot(snapshot, seed, same_file).filter(|it| *it.game() == game);
    let session = match linked {
        Some(linked) if linked.config().has_control(Control::Remote) => {
            return Ok(Some(open_friends(&linked, tabs.as_ref().unwrap_or(shown), store, seed)));
        }
        _ if tabs.is_some() || link.is_empty() => tabs,
        // A bookmark of one's own has its clocks back.
        Some(linked) => {
            let (text, has_moves) = (linked.link(), game.ply() > 0);
            let own = has_moves
                .then(|| stored(&|saved| *saved.game() == game && saved.link() == text))
                .flatten();
            Some(own.unwrap_or_else(|| {
                Session::new(linked.table(seed)).unrated_if(has_moves, Unrated::Imported)
            }))
        }
        None => Some(Session::new(Config::for_link(game.rules()).table(game, seed))),
    };
    Ok(session.map(|session| (session, None)))
}

/// The link's game, together with what this device knows of it. Where nothing can be stored, that is only `shown`.
pub(super) fn open_friends(link: &SavedGame, shown: &Session, store: &Store, seed: u64) -> Opened {
    let id = link.tag(SavedGame::ID_TAG);
    let is_it = |saved: &SavedGame| {
        id.is_some()
            && Friends::id(saved) == id
            && matches!(Friends::of(saved), Some(Friends::ByLink))
    };
    let stored =
        store.games().flatten().filter(|it| is_it(&it.saved)).map(|it| Session::resumed(it, seed));
    let shown = is_it(&shown.table().saved()).then(|| shown.clone());
    // Two tabs may each have made a move, and the friend has answered one of them.
    let fit = |own: &Session| {
        let (own, linked) = (own.game(), link.game());
        (own.shared_plies(linked.history()) == own.ply().min(linked.ply()), own.ply())
    };
    links::receive(link, shown.into_iter().chain(stored).max_by_key(fit), seed)
}

/// What is on the board until a room's server answers.
pub(super) fn before_room(invitation: Invitation, config: Config) -> Session {
    let config = config.with_controls(std::iter::repeat(Control::Remote));
    Session::with_friends(SavedGame::from(config).table(0), Friends::InRoom(Room::new(invitation)))
}
