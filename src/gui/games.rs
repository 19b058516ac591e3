//! Where the window's games come from: a set-up, the past games, or work that was left unfinished.

use iced::Task;

use super::editor::Draft;
use super::friends::Friends;
use super::session::{Session, Unrated};
use super::store::{Slot, Store, Stored, Written};
use crate::{Config, Control, Diagram, SavedGame};

pub(super) struct Games {
    pub store: Store,
    /// The game that the window opens on, unless it is told another.
    pub last_setup: Config,
    /// The last table's.
    seed: u64,
    left: Option<Left>,
}

/// The last work that was left.
enum Left {
    Offered(Resumable),
    /// Only the menu has it.
    Declined(Resumable),
}

/// A game or an edited position, to take up again.
pub(super) enum Resumable {
    Game(Box<Session>),
    Draft(Draft),
}

impl Left {
    fn work(&self) -> &Resumable {
        let (Self::Offered(work) | Self::Declined(work)) = self;
        work
    }

    fn into_work(self) -> Resumable {
        let (Self::Offered(work) | Self::Declined(work)) = self;
        work
    }
}

impl Resumable {
    fn slot(&self) -> &Slot {
        match self {
            Self::Game(session) => &session.slot,
            Self::Draft(draft) => &draft.slot,
        }
    }
}

impl Games {
    pub fn new(store: Store, last_setup: Config, seed: u64) -> Self {
        Self { store, last_setup, seed, left: None }
    }

    pub fn next_seed(&mut self) -> u64 {
        self.seed = self.seed.wrapping_add(1);
        self.seed
    }

    pub fn start(&mut self, saved: SavedGame) -> Session {
        Session::new(saved.table(self.next_seed()))
    }

    /// A game that starts from the position last edited takes its place among the past games.
    pub fn in_place_of_draft(&mut self, mut session: Session) -> Session {
        let is_its_start =
            |it: &Resumable| matches!(it, Resumable::Draft(it) if it.is_start_of(session.game()));
        if let Some(draft) = self.take_if(is_its_start) {
            session.slot = draft.slot().clone();
        }
        session
    }

    pub fn reopen(&mut self, stored: Stored) -> Resumable {
        if let Some(draft) = Draft::of(&stored) {
            return Resumable::Draft(draft);
        }
        let session = Session::resumed(stored, self.next_seed());
        // A save from before version 3 doesn't say whether its start was edited, or came with its rules.
        let is_usual = |start: &Diagram| {
            let presets = Config::preset_names().filter_map(|name| Config::preset(name).ok());
            presets.chain([self.last_setup.clone()]).any(|config| config.start() == Some(start))
        };
        let start =
            session.game().start().filter(|_| session.table().tag(Session::START_TAG).is_none());
        let is_set_up = start.is_some_and(|start| !is_usual(start));
        let waits = is_set_up && session.game().ply() == 0;
        Resumable::Game(Box::new(session.unrated_if(is_set_up, Unrated::SetUp).waiting_if(waits)))
    }

    pub fn remember_setup(&mut self, config: Config) -> Task<Written> {
        // The next window may have nobody elsewhere.
        let here = config.controls().map(|it| it.level().map_or(Control::Human, Into::into));
        self.last_setup = config.clone().with_controls(here);
        self.store.keep_setup(self.last_setup.clone())
    }

    pub fn offer(&mut self, work: Resumable) {
        self.left = Some(Left::Offered(work));
    }

    /// Takes the newest past game as the work that was left, if it is unfinished and not on the board.
    pub fn offer_stored(&mut self, newest: Stored, present: &Session) {
        let (saved, game) = (&newest.saved, newest.saved.game());
        let is_present = newest.slot.has_file_of(&present.slot)
            || (game == present.game() && game.ply() > 0 && Friends::id(saved) == present.id());
        if self.left.is_none() && saved.outcome().is_none() && !is_present {
            self.left = Some(match self.reopen(newest) {
                work if present.friends.is_some() => Left::Declined(work),
                game @ Resumable::Game(_) if present.is_worth_keeping() => Left::Declined(game),
                work => Left::Offered(work),
            });
        }
    }

    pub fn decline(&mut self) {
        self.left = self.left.take().map(|left| Left::Declined(left.into_work()));
    }

    /// Once another game is on the board, only an edited position stays on offer.
    pub fn make_way_for(&mut self, session: &Session) {
        self.take_if(|it| it.slot().has_file_of(&session.slot));
        if let Some(Resumable::Game(_)) = self.offered() {
            self.decline();
        }
    }

    pub fn forget_draft(&mut self, slot: Slot) -> Task<Written> {
        self.take_if(|it| matches!(it, Resumable::Draft(_)));
        self.store.forget(slot)
    }

    pub fn offered(&self) -> Option<&Resumable> {
        if let Some(Left::Offered(work)) = &self.left { Some(work) } else { None }
    }

    pub fn can_resume(&self) -> bool {
        self.left.is_some()
    }

    /// The work that was left, as its file has it now: the analysis board or another window may have changed it.
    pub fn resume(&mut self) -> Option<Resumable> {
        let work = self.left.take()?.into_work();
        Some(self.store.newer(work.slot()).map_or(work, |stored| self.reopen(stored)))
    }

    fn take_if(&mut self, holds: impl Fn(&Resumable) -> bool) -> Option<Resumable> {
        self.left.take_if(|left| holds(left.work())).map(Left::into_work)
    }
}
