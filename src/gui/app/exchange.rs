//! What is saved or copied from the screen on show, and where a game that is brought in goes.

use iced::Task;

use super::{App, Message, Screen};
use crate::formats::{Config, SavedGame};
use crate::gui::art;
use crate::gui::editor::Editor;
use crate::gui::files::{self, Source};
use crate::gui::platform::{self, in_background, save_file};
use crate::gui::play::Play;
use crate::gui::setup::Setup;

impl App {
    pub(super) fn copy(&mut self, what: &str, text: String) -> Task<Message> {
        self.notice = Some(Ok(format!("The {what} is on the clipboard.")).into());
        platform::copy(text)
    }

    pub(super) fn copy_screen(&mut self) -> Task<Message> {
        match self.screens.last() {
            Some(Screen::Editor(editor)) => self.copy("diagram", editor.diagram().to_string()),
            _ => self.copy("game", self.board().session.saved().to_ron()),
        }
    }

    pub(super) fn save(&self) -> Task<Result<String, String>> {
        let game = |saved: SavedGame| ("game.ron", saved.to_ron());
        let file = match self.screens.last() {
            Some(Screen::Editor(editor)) => editor.saved().map(game),
            Some(Screen::Setup(setup)) => {
                setup.config().map(|config| ("config.ron", config.to_ron()))
            }
            _ => Some(game(self.board().session.saved())),
        };
        let Some((name, text)) = file else {
            return Task::done(Err("This makes no game yet, so it can't be saved.".to_owned()));
        };
        save_file(name, text.into_bytes())
    }

    pub(super) fn save_picture(&self) -> Task<Result<String, String>> {
        let (game, looks) = (self.board().shown().clone(), self.board().session.looks().to_vec());
        in_background(move || art::png(&game, &looks)).then(|picture| match picture {
            Ok(bytes) => save_file("board.png", bytes),
            Err(error) => Task::done(Err(format!("{error}."))),
        })
    }

    /// The rules and the seats on show, under which pasted text is read.
    pub(super) fn present_config(&self) -> Config {
        let own = self.screens.last().and_then(|screen| match screen {
            Screen::Editor(editor) => Some(editor.config().clone()),
            Screen::Setup(setup) => setup.config(),
            Screen::Analysis(play) => Some(play.session.config().clone()),
            Screen::Puzzles(_) | Screen::Past(_) => None,
        });
        own.unwrap_or_else(|| self.play.session.config_for_new_game())
    }

    pub(super) fn read_pasted(&self, text: String) -> Task<Message> {
        let config = self.present_config();
        in_background(move || files::from_text(&text, &config)).map(Message::Opened)
    }

    pub(super) fn receive(&mut self, saved: SavedGame, source: Source) -> Task<Message> {
        let (config, game) = (saved.config(), saved.game());
        self.notice.take_if(|notice| notice.about.is_none());
        let lacks_turn = source == Source::PastedWithoutTurn;
        let diagram =
            || if lacks_turn { game.diagram().with_to_move(None) } else { game.diagram() };
        match self.screens.last_mut() {
            Some(Screen::Editor(editor)) => editor.receive(config, diagram()),
            _ if lacks_turn => {
                self.open(Screen::Editor(Box::new(Editor::new(config.clone(), &diagram(), false))))
            }
            Some(Screen::Setup(setup)) if game.ply() == 0 && game.outcome().is_none() => {
                **setup = Setup::new(config)
            }
            Some(Screen::Analysis(_)) => {
                return self.open_analysis(Play::analysing(saved, usize::MAX));
            }
            _ => return self.take_up(saved, source),
        }
        Task::none()
    }

    /// What is pasted may be there to study, so it waits, and counts for no result.
    fn take_up(&mut self, saved: SavedGame, source: Source) -> Task<Message> {
        let game = saved.game();
        let has_new_start = game.start().is_some() && game.start() != self.present_config().start();
        let has_moves = game.ply() > 0;
        let mut session = self.session(saved);
        if source == Source::Pasted && has_new_start {
            session = session.set_up();
        }
        if source == Source::Pasted && (has_moves || has_new_start) {
            session = session.unrated().waiting();
        }
        if has_moves {
            session.mark_changed();
        }
        self.seat(session)
    }
}
