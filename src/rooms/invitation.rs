//! The link that leads to a room.

use std::fmt;

/// A room on a server. It prints as a link, `https://example.org/#room=ID`, and has no token in it.
///
/// ```
/// use inarow::rooms::Invitation;
///
/// let invitation = Invitation::find("Join us (https://example.org/play/#room=5f3a).").unwrap();
/// assert_eq!(invitation.api(), "https://example.org/play/api/rooms/5f3a");
/// assert_eq!(invitation.to_string(), "https://example.org/play/#room=5f3a");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// It ends in a slash.
    server: String,
    room: String,
}

const MARK: &str = "#room=";
const SERVER_MARK: &str = "&server=";

impl Invitation {
    /// Nothing, unless the first is [a server's address](Self::server_address) and the second a room's name.
    pub fn new(server: &str, room: &str) -> Option<Self> {
        let is_name =
            (1..=64).contains(&room.len()) && room.bytes().all(|it| it.is_ascii_alphanumeric());
        Some(Self {
            server: Self::server_address(server).filter(|_| is_name)?,
            room: room.to_owned(),
        })
    }

    /// The first invitation in a text. A link to a page on another site names its server after `&server=`.
    pub fn find(text: &str) -> Option<Self> {
        let (before, after) = text.split_once(MARK)?;
        let end = after.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(after.len());
        let server = match after[end..].strip_prefix(SERVER_MARK) {
            Some(named) => {
                named.split_whitespace().next().and_then(|word| word.get(..=word.rfind('/')?))?
            }
            None => {
                let word = before.rsplit(char::is_whitespace).next()?;
                let scheme = word.rfind("http://").max(word.rfind("https://"))?;
                &word[scheme..]
            }
        };
        Self::new(server, &after[..end])
    }

    /// An address as a person types it, in the one form that names that server. With no scheme, a
    /// port means `http`, and none `https`.
    pub fn server_address(typed: &str) -> Option<String> {
        let typed = typed.trim().split(['?', '#']).next()?.trim_end_matches("index.html");
        let (scheme, rest) = typed.split_once("://").unwrap_or(("", typed));
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "" if host.contains(':') && !host.ends_with(']') => "http",
            "" | "https" => "https",
            "http" => "http",
            _ => return None,
        };
        let is_plain = |part: &str, signs: &str| {
            part.chars().all(|c| c.is_ascii_alphanumeric() || signs.contains(c))
        };
        let has_end = host.ends_with(|c| c != ':');
        let is_address = has_end && is_plain(host, "-._:[]") && is_plain(path, "-._~%/");
        let address = format!("{scheme}://{}/{path}", host.to_ascii_lowercase());
        is_address.then(|| address.trim_end_matches('/').to_owned() + "/")
    }

    /// The server's address, with a slash at its end.
    pub fn server(&self) -> &str {
        &self.server
    }

    /// The room's name.
    pub fn room(&self) -> &str {
        &self.room
    }

    /// The address of the room's state, with which those of its other requests begin.
    pub fn api(&self) -> String {
        format!("{}api/rooms/{}", self.server, self.room)
    }

    /// The link that opens the room in the game's page at this address, wherever that is.
    pub fn on_page(&self, page: &str) -> String {
        match Self::server_address(page).as_ref() == Some(&self.server) {
            true => self.to_string(),
            false => format!("{page}{MARK}{}{SERVER_MARK}{}", self.room, self.server),
        }
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{MARK}{}", self.server, self.room)
    }
}
