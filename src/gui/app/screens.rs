//! The ways from one screen to another, and where a game that is brought in goes.

use iced::Task;

use super::{App, Message};
use crate::config::{Config, SavedGame};
use crate::gui::action::Action;
use crate::gui::editor::{self, Editor};
use crate::gui::files::Source;
use crate::gui::keys::{Key, Press};
use crate::gui::play::puzzles::{self, Puzzles};
use crate::gui::play::{self, Session};
use crate::gui::setup::{self, Setup};
use crate::platform::fresh_seed;
use crate::players::Level;
use crate::rules::Diagram;

impl App {
    pub(super) fn open_setup(&mut self) {
        self.setup = Some(Setup::new(&self.play.session.config_for_new_game()));
    }

    pub(super) fn open_editor(&mut self, config: Config, diagram: &Diagram) {
        self.editor = Some(Editor::new(config, diagram, self.scaling.total()));
    }

    pub(super) fn update_setup(&mut self, message: setup::Message) -> Task<Message> {
        match self.setup.as_mut().map(|setup| setup.update(message)) {
            Some(setup::Next::Start(config)) => {
                let game = config.game();
                return self.seat(self.session(SavedGame::new(config, game)));
            }
            Some(setup::Next::Edit(config, start)) => self.open_editor(config, &start),
            Some(setup::Next::Cancel) => self.setup = None,
            Some(setup::Next::Act(action)) => return self.act(action),
            Some(setup::Next::Run(task)) => return task.map(Message::from),
            None => {}
        }
        Task::none()
    }

    pub(super) fn update_editor(&mut self, message: editor::Message) -> Task<Message> {
        match self.editor.as_mut().map(|editor| editor.update(message)) {
            Some(editor::Next::Play(saved)) => return self.seat(self.session(saved).set_up()),
            Some(editor::Next::Analyse(saved)) => {
                self.play.show_analysis();
                return self.seat(self.session(saved).set_up().by_hand());
            }
            Some(editor::Next::Form(config, start)) => {
                self.setup.get_or_insert_with(|| Setup::new(&config)).set_start(&config, start);
                self.editor = None;
            }
            Some(editor::Next::Copy(text)) => return self.copy("diagram", text),
            Some(editor::Next::Cancel) => self.editor = None,
            Some(editor::Next::Run(task)) => return task.map(Message::Editor),
            None => {}
        }
        Task::none()
    }

    pub(super) fn open_puzzles(&mut self) -> Task<Message> {
        let config = self.play.session.config_for_new_game();
        let (puzzles, task) = Puzzles::new(config, fresh_seed(), self.preferences.puzzles);
        self.puzzles = Some(puzzles);
        task.map(Message::Puzzles)
    }

    pub(super) fn update_puzzles(&mut self, message: puzzles::Message) -> Task<Message> {
        match (message, &mut self.puzzles) {
            (puzzles::Message::Act(Action::Dismiss), _) => return self.act(Action::Dismiss),
            (
                puzzles::Message::Act(Action::Puzzles)
                | puzzles::Message::Pressed(Press {
                    key: Key::Escape | Key::Letter('k'),
                    repeat: false,
                }),
                _,
            ) => self.puzzles = None,
            (message, Some(puzzles)) => {
                return puzzles
                    .update(message, &mut self.preferences.puzzles)
                    .map(Message::Puzzles);
            }
            (_, None) => {}
        }
        Task::none()
    }

    pub(super) fn session_on_show(&self) -> &Session {
        &self.puzzles.as_ref().map_or(&self.play, |puzzles| &puzzles.play).session
    }

    /// A finished game keeps its seats, and the new level starts another.
    pub(super) fn set_level(&mut self, level: Level) -> Task<Message> {
        if self.play.session.levels().all(|own| own == level) {
            return Task::none();
        } else if self.play.session.game().outcome().is_none() || !self.play.can(Action::PlayAgain)
        {
            return self.play.update(play::Message::Level(level)).map(Message::Play);
        }
        let mut rematch = self.play.session.rematch(self.preferences.rotates);
        rematch.set_level(level);
        self.seat(rematch)
    }

    /// The rules and the seats on show, under which pasted text is read.
    pub(super) fn present_config(&self) -> Config {
        let edited = self.editor.as_ref().map(|editor| editor.config().clone());
        let drafted = || self.setup.as_ref().and_then(Setup::config);
        edited.or_else(drafted).unwrap_or_else(|| self.play.session.config_for_new_game())
    }

    pub(super) fn receive(&mut self, saved: SavedGame, source: Source) -> Task<Message> {
        let game = saved.game();
        self.notice.take_if(|notice| notice.about.is_none());
        if self.editor.is_some() || source == Source::PastedWithoutTurn {
            let diagram = match source {
                Source::PastedWithoutTurn => game.diagram().with_to_move(None),
                _ => game.diagram(),
            };
            match &mut self.editor {
                Some(editor) => editor.receive(saved.config(), diagram),
                None => self.open_editor(saved.config().clone(), &diagram),
            }
            return Task::none();
        }
        if let Some(setup) =
            self.setup.as_mut().filter(|_| game.ply() == 0 && game.outcome().is_none())
        {
            *setup = Setup::new(saved.config());
            return Task::none();
        }
        let has_new_start = game.start().is_some() && game.start() != self.present_config().start();
        let has_moves = game.ply() > 0;
        let mut session = self.session(saved);
        if source == Source::Pasted && has_new_start {
            session = session.set_up();
        }
        if source == Source::Pasted && (has_moves || has_new_start) {
            session = session.waiting();
        }
        if has_moves {
            session.mark_changed();
        }
        self.seat(session)
    }

    /// A game from the archive with no moves is a position that was set up.
    pub(super) fn resumed(&self, saved: SavedGame) -> Session {
        let session = self.session(saved);
        if session.game().ply() == 0 { session.set_up().waiting() } else { session }
    }

    fn session(&self, start: SavedGame) -> Session {
        Session::new(start, self.play.session.next_seed())
    }

    pub(super) fn seat(&mut self, session: Session) -> Task<Message> {
        (self.editor, self.setup, self.puzzles) = (None, None, None);
        (self.sheet, self.is_offering) = (None, false);
        self.notice.take_if(|notice| notice.about.is_none());
        self.play.replace(session).map(Message::Play)
    }
}
