//! The address of a page, which always holds the game.

use iced::Task;

use super::{App, Message};
use crate::config::{Config, Overrides, PositionReader, SavedGame, Seat};
use crate::gui::parts::sentence;
use crate::gui::platform;
use crate::gui::play::Session;
use crate::players::Control;
use crate::rules::Game;

impl App {
    pub(in crate::gui) fn keep_address(&mut self) -> Task<Message> {
        let session = &self.play.session;
        let (config, game) = (session.config(), session.game());
        if self.addressed.as_ref().is_some_and(|it| (&it.0, &it.1) == (config, game)) {
            return Task::none();
        }
        self.addressed = Some((config.clone(), game.clone()));
        // The bare address is the one to pass on, for a friend to play the computer too.
        if *game == Game::default() && *config == self.last_setup {
            platform::set_address("");
            return Task::none();
        }
        platform::set_address(&game.share_code());
        self.store.keep_unplayed(session).map(Message::Written)
    }

    /// Opens the game in what follows `#`.
    pub(super) fn follow(&mut self, link: &str) -> Task<Message> {
        self.addressed = None;
        if link.is_empty() {
            return self.seat_last_setup();
        }
        let game = match PositionReader::new(&Config::default(), &Overrides::default()).read(link) {
            Ok(game) => game,
            Err(error) => {
                let task = self.seat_last_setup();
                let words =
                    format!("That link is damaged, so here is a new game. {}", sentence(error));
                self.notice = Some(Err(words).into());
                return task;
            }
        };
        let session = self.own_session(&game).unwrap_or_else(|| {
            let mut session = self.session(SavedGame::new(for_people(&game), game));
            session.mark_changed();
            session
        });
        self.seat(session)
    }

    fn seat_last_setup(&mut self) -> Task<Message> {
        let config = &self.last_setup;
        self.seat(self.session(SavedGame::new(config.clone(), config.game())))
    }

    /// A game that was played here has its seats back, also if a friend has moved in it since.
    fn own_session(&self, game: &Game) -> Option<Session> {
        let is_wanted = |saved: &SavedGame| saved.game() == game || is_answered_by(saved, game);
        let Some((saved, file)) = self.store.archive().and_then(|it| it.find(is_wanted)) else {
            return Some(self.session(self.store.unplayed().filter(|it| it.game() == game)?));
        };
        if saved.game() == game {
            return Some(self.resumed(saved, file));
        }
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
