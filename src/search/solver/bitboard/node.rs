/// A position, which is copied for each move.
#[derive(Clone, Copy, Default)]
pub(crate) struct Node<B> {
    /// Those of the player to move.
    pub(super) pieces: B,
    pub(super) filled: B,
    pub rival_threats: B,
    pub(super) moves: B,
    pub last: B,
    pub empties: i32,
}
