//! What the window remembers for games with friends. Tokens are kept here alone, so that no saved
//! game or export has one.

use serde::{Deserialize, Serialize};

use crate::rooms::Invitation;

/// The oldest go when there are more.
const MOST_TICKETS: usize = 1000;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::gui) struct Rooms {
    /// The person's own.
    pub name: String,
    pub server: String,
    tickets: Vec<Ticket>,
}

/// What gets a person back to their seat.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::gui) struct Ticket {
    pub invitation: String,
    pub token: String,
    /// Whether the room is on the window's own server.
    #[serde(rename = "hosted")]
    pub is_hosted: bool,
}

impl Rooms {
    pub fn ticket(&self, invitation: &Invitation) -> Option<&Ticket> {
        let invitation = invitation.to_string();
        self.tickets.iter().rfind(|it| it.invitation == invitation)
    }

    pub fn add(&mut self, ticket: Ticket) {
        self.tickets.retain(|it| it.token != ticket.token);
        self.tickets.push(ticket);
        self.tickets.drain(..self.tickets.len().saturating_sub(MOST_TICKETS));
    }

    pub(super) fn from_ron(text: &str) -> Result<Self, String> {
        ron::from_str(text).map_err(|error| error.to_string())
    }

    pub(super) fn to_ron(&self) -> String {
        let text = ron::ser::to_string_pretty(self, ron::ser::PrettyConfig::new().depth_limit(2));
        text.expect("text and flags always serialize") + "\n"
    }
}
