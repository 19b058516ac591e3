//! Stands in for `hosting.rs` in a build with no server, such as the page.

#[derive(Clone)]
pub(in crate::gui) enum Host {}

impl Host {
    pub fn new(_state_folder: &std::path::Path) -> Option<Self> {
        None
    }

    pub async fn start(self, _earlier: Option<String>) -> Result<String, String> {
        match self {}
    }
}
