//! Games with people elsewhere: by links that they send each other, or in a room on a server.

mod client;
mod connection;
pub(super) mod form;
#[cfg_attr(feature = "server", path = "hosting.rs")]
#[cfg_attr(not(feature = "server"), path = "no_hosting.rs")]
mod hosting;
pub(super) mod links;
mod room;

pub(super) use client::Order;
pub(super) use connection::{Connection, News, Report};
pub(super) use hosting::Host;
pub(super) use room::Room;

use crate::rooms::Invitation;
use crate::{SavedGame, Table};

/// How a game reaches the others.
#[derive(Clone)]
pub(super) enum Friends {
    ByLink,
    InRoom(Room),
}

impl Friends {
    /// A past game says it in this tag: [`BY_LINK`], or the invitation.
    pub const TAG: &str = "friends";

    pub fn of(saved: &SavedGame) -> Option<Self> {
        match saved.tag(Self::TAG)? {
            BY_LINK => Some(Self::ByLink),
            other => Invitation::find(other).map(|it| Self::InRoom(Room::new(it))),
        }
    }

    pub fn mark(&self, table: &mut Table) {
        match self {
            Self::ByLink => table.set_tag(Self::TAG, BY_LINK),
            Self::InRoom(room) => table.set_tag(Self::TAG, room.invitation.to_string()),
        }
    }

    /// What tells a past game with friends from all others.
    pub fn id(saved: &SavedGame) -> Option<&str> {
        saved.tag(Self::TAG).and(saved.tag(SavedGame::ID_TAG))
    }
}

const BY_LINK: &str = "link";
