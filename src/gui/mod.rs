//! The game in a [`Window`], and its [`Board`] for other iced applications. Needs the `gui` feature.
//!
//! ```no_run
//! inarow::gui::Window::new(inarow::SavedGame::default()).run()?;
//! # Ok::<(), inarow::gui::WindowError>(())
//! ```

mod action;
mod aim;
mod app;
mod art;
mod board;
mod context;
mod double_click;
mod drawing;
mod editor;
mod embedded;
mod files;
mod friends;
mod games;
mod keys;
mod map;
mod next;
mod notice;
mod page;
mod parts;
mod past;
mod platform;
mod play;
mod puzzles;
mod scaling;
mod session;
mod setup;
mod sheet;
mod stage;
mod store;
mod style;
#[cfg(test)]
mod tests;
mod timers;
mod tool;
mod touch;
mod verdict;
mod walkthrough;
#[cfg(target_family = "wasm")]
pub mod web;
mod wording;
mod work;

use std::cell::Cell;
use std::path::PathBuf;

use iced::futures::Stream;
use iced::{Font, Size, Task};

use crate::{Command, Event, ListedGame, Rules, SavedGame, Table, TurnError, fresh_seed};
use app::App;
use board::Camera;
/// The version of iced that [`Board`] is for.
pub use iced;

pub use embedded::{Board, BoardEvent};
use platform::Writer;

/// It is named, because a system with no fonts would otherwise show no text.
const FONT: Font = Font::with_name("Fira Sans");

type Observer = Box<dyn Fn(&Table, Result<Event, TurnError>)>;

/// A game window, ready to open.
pub struct Window {
    start: SavedGame,
    /// It goes before `start`.
    table: Option<Table>,
    remote: Option<(Task<Command>, Observer)>,
    seed: u64,
    save_to: Option<PathBuf>,
    state_folder: Option<PathBuf>,
    takes_last_setup: bool,
    notice: Option<String>,
    list: Vec<ListedGame>,
    /// A link, or the address of a page, which goes before any other game.
    address: Option<platform::Address>,
}

/// The window could not be opened, or could not keep its game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// No display is set, or it doesn't answer.
    #[error("there is no display")]
    NoDisplay,
    /// The system lacks a library that windows need.
    #[error(
        "the window needs {library}, which is missing: install it (on Debian or Ubuntu, {package})"
    )]
    #[non_exhaustive]
    MissingLibrary {
        /// The library's file name.
        library: &'static str,
        /// The Debian package that holds it.
        package: &'static str,
    },
    /// The window system or the renderer failed, for this reason.
    #[error("the window could not open: {0}")]
    Failed(String),
    /// The window has closed, and the last attempt to save had failed.
    #[error("{0}")]
    Unsaved(String),
}

impl Window {
    /// A window that opens on this game.
    pub fn new(start: SavedGame) -> Self {
        Self {
            start,
            table: None,
            remote: None,
            seed: fresh_seed(),
            save_to: None,
            state_folder: None,
            takes_last_setup: false,
            notice: None,
            list: Vec::new(),
            address: None,
        }
    }

    /// A window that opens on a table, with any players of your own and the table's limits.
    pub fn at_table(table: Table) -> Self {
        Self { table: Some(table), ..Self::new(SavedGame::default()) }
    }

    /// Lets people elsewhere play the seats whose control is [`Remote`](crate::Control::Remote).
    ///
    /// `commands` may play, choose, resign and offer a draw for those seats, and any other is ignored.
    /// `observer` hears of each event in a game that has such a seat, and of each refusal. It runs
    /// on the window's thread, so it must not block.
    ///
    /// ```no_run
    /// use inarow::gui::Window;
    /// use inarow::gui::iced::futures::channel::mpsc;
    /// use inarow::{Command, Control, Event, Game, PlayerId, Table};
    ///
    /// let table = Table::new(Game::default(), [Control::Human, Control::Remote], 0);
    /// let (sender, commands) = mpsc::unbounded();
    /// let answer = move |table: &Table, event| {
    ///     if let (Ok(Event::ToMove(PlayerId::SECOND)), Some(mv)) = (event, table.game().legal_moves().next()) {
    ///         _ = sender.unbounded_send(Command::Play(PlayerId::SECOND, mv));
    ///     }
    /// };
    /// Window::at_table(table).with_remote(commands, answer).run()?;
    /// # Ok::<(), inarow::gui::WindowError>(())
    /// ```
    #[must_use]
    pub fn with_remote(
        self,
        commands: impl Stream<Item = Command> + Send + 'static,
        observer: impl Fn(&Table, Result<Event, TurnError>) + 'static,
    ) -> Self {
        Self { remote: Some((Task::stream(commands), Box::new(observer))), ..self }
    }

    /// Fixes the computers' random choices.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Keeps the game in this file after every move. No other game there is lost: see
    /// [`SavedGame::keep`].
    #[must_use]
    pub fn saving_to(self, path: impl Into<PathBuf>) -> Self {
        Self { save_to: Some(path.into()), ..self }
    }

    /// Keeps the games, the results and the preferences in the platform's state folder, and offers to
    /// resume the last game.
    #[must_use]
    pub fn remembering(self) -> Self {
        Self { state_folder: platform::storage::usual_folder(), ..self }
    }

    /// Opens on the game that was last chosen in a [`remembering`](Self::remembering) window, if
    /// there is one, in place of the given game.
    #[must_use]
    pub fn with_last_setup(self) -> Self {
        Self { takes_last_setup: true, ..self }
    }

    /// Opens on a [game's link](SavedGame::link) or an [invitation](crate::rooms::Invitation), in place of
    /// the given game. A [`remembering`](Self::remembering) window knows the games and the seats that it has had.
    #[must_use]
    pub fn with_link(self, link: impl Into<String>) -> Self {
        Self {
            address: Some(platform::Address { link: link.into(), ..Default::default() }),
            ..self
        }
    }

    /// Opens with a problem on show, such as why the game that was asked for is not the one there.
    #[must_use]
    pub fn with_notice(self, problem: impl Into<String>) -> Self {
        Self { notice: Some(problem.into()), ..self }
    }

    /// Opens with a list of these games over its own, if there are any.
    #[must_use]
    pub fn with_list(self, list: Vec<ListedGame>) -> Self {
        Self { list, ..self }
    }

    /// Opens the window, and returns when it is closed. Call it once, on the main thread.
    pub fn run(self) -> Result<(), WindowError> {
        platform::check_display()?;
        let writer = Writer::start();
        #[cfg(unix)]
        writer.flush_at_exit();
        let opened = App::new(self, writer.clone());
        let size = size_for(opened.0.play.shown().rules());
        let (min_size, opened) =
            ((!platform::IS_PAGE).then_some(Size::new(320.0, 320.0)), Cell::new(Some(opened)));
        let boot = move || opened.take().expect("an application boots once");
        let result = iced::application(boot, App::update, App::view)
            .settings(settings())
            .title(App::title)
            .subscription(App::subscription)
            .theme(|app: &App| app.preferences.theme.theme())
            .style(|_, theme| style::window(theme))
            .scale_factor(|app| app.scaling.own)
            .window(iced::window::Settings {
                size,
                min_size,
                icon: art::window_icon(),
                exit_on_close_request: false,
                ..identified()
            })
            .run();
        let saving = writer.flush();
        result.map_err(|error| WindowError::Failed(error.to_string()))?;
        saving.map_err(WindowError::Unsaved)
    }
}

/// About the board's own shape, with the panel beside it.
fn size_for(rules: Rules) -> Size {
    if Camera::whole(rules, 1.0).is_large() {
        return Size::new(1200.0, 780.0);
    }
    let height = if rules.width().max(rules.height()) > 12 { 780.0 } else { 680.0 };
    let board = (height - 80.0) * rules.width() as f32 / rules.height() as f32;
    Size::new((board + 384.0).clamp(960.0, 1200.0).round(), height)
}

/// On Linux the id ties the window to its desktop entry.
fn identified() -> iced::window::Settings {
    iced::window::Settings {
        #[cfg(target_os = "linux")]
        platform_specific: iced::window::settings::PlatformSpecific {
            application_id: "inarow".to_owned(),
            ..Default::default()
        },
        ..Default::default()
    }
}

fn settings() -> iced::Settings {
    iced::Settings { default_font: FONT, default_text_size: 14.into(), ..Default::default() }
}
