//! The address of a page, which always holds the game.

use iced::Task;

use super::{App, Message};
use crate::formats::{Config, Overrides, PositionReader, SavedGame, Seat};
use crate::gui::parts::sentence;
use crate::gui::platform::{self, Address};
use crate::gui::play::Session;
use crate::players::Control;
use crate::rules::{Game, Outcome};

/// What has to change for the address to be written again.
#[derive(PartialEq)]
pub(super) struct Addressed {
    id: u64,
    config: Config,
    game: Game,
    outcome: Option<Outcome>,
    is_by_hand: bool,
    seconds_left: Option<u64>,
}

impl App {
    pub(super) fn keep_address(&mut self) {
        let (session, table) = (&self.play.session, self.play.session.table());
        let now = Some(Addressed {
            id: session.id(),
            config: session.config().clone(),
            game: session.game().clone(),
            outcome: session.outcome(),
            is_by_hand: session.is_by_hand(),
            seconds_left: table.time_left(table.game().turn()).map(|left| left.as_secs()),
        });
        if self.addressed != now {
            self.addressed = now;
            let Address { link, snapshot } = self.address();
            platform::set_address(&link, &snapshot);
        }
    }

    pub(in crate::gui) fn address(&self) -> Address {
        let session = &self.play.session;
        // The bare address is the one to pass on, for a friend to play the computer too.
        let is_bare = *session.game() == Game::default() && *session.config() == self.last_setup;
        let link = if is_bare { String::new() } else { session.game().share_code() };
        Address { link, snapshot: session.snapshot() }
    }

    pub(super) fn follow(&mut self, Address { link, snapshot }: Address) -> Task<Message> {
        self.addressed = None;
        let game = match PositionReader::new(&Config::default(), &Overrides::default()).read(&link)
        {
            Ok(game) => game,
            Err(error) => {
                let task = self.seat(self.last_setup_session());
                let words =
                    format!("That link is damaged, so here is a new game. {}", sentence(error));
                self.notice = Some(Err(words).into());
                return task;
            }
        };
        let session = match self.tabs_session(&snapshot, &game) {
            Some(session) => session,
            None if link.is_empty() => self.last_setup_session(),
            None => self.own_session(&game).unwrap_or_else(|| {
                let mut session = self.session(SavedGame::new(for_people(&game), game));
                session.mark_changed();
                session
            }),
        };
        self.seat(session)
    }

    fn last_setup_session(&self) -> Session {
        self.session(SavedGame::new(self.last_setup.clone(), self.last_setup.game()))
    }

    /// The session that this tab had at this address.
    fn tabs_session(&self, snapshot: &str, game: &Game) -> Option<Session> {
        let (mut session, id) = Session::from_snapshot(snapshot, self.play.session.next_seed())?;
        session.source = self.store.archive().map(|archive| archive.path(id));
        Some(session).filter(|session| session.game() == game)
    }

    /// A game that was played here has its seats back, also if a friend has moved in it since.
    fn own_session(&self, game: &Game) -> Option<Session> {
        let archive = self.store.archive()?;
        if let Some((saved, file)) = archive.find(|saved| saved.game() == game) {
            return Some(self.resumed(saved, file));
        }
        // The game on show is in the archive only once it has a move.
        let shown = (self.play.session.saved(), archive.path(self.play.session.id()));
        let (saved, file) = Some(shown)
            .filter(|(saved, _)| is_answered_by(saved, game))
            .or_else(|| archive.find(|saved| is_answered_by(saved, game)))?;
        let mut session = self.resumed(SavedGame::new(saved.into_parts().0, game.clone()), file);
        session.mark_changed();
        Some(session)
    }
}

/// Whether the game is this one between people, up to a round later.
fn is_answered_by(saved: &SavedGame, game: &Game) -> bool {
    let (config, earlier, rules) = (saved.config(), saved.game(), game.rules());
    config.controls().all(|control| control == Control::Human)
        && (config.clock(), saved.outcome()) == (None, None)
        && earlier.origin() == game.origin()
        && game.history().starts_with(earlier.history())
        && game.ply() - earlier.ply() <= rules.players() * rules.longest_turn()
}

fn for_people(game: &Game) -> Config {
    game.rules().player_ids().fold(Config::new(game.rules()), |config, player| {
        config.with_seat(player, Seat::default_for(player).with_control(Control::Human))
    })
}
