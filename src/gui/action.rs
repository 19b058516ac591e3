//! Everything that the window can be asked to do, with its name and its keys.

use iced::keyboard::key::Named;

use super::keys::Key::{self, Command, Letter};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    PlayAgain,
    NewGame,
    Edit,
    Undo,
    Redo,
    Pause,
    Step,
    Speed,
    Hint,
    Analysis,
    Threats,
    Moves,
    Review,
    NextMistake,
    Puzzles,
    Easier,
    Harder,
    Back,
    Forward,
    First,
    Last,
    PlayOn,
    ZoomIn,
    ZoomOut,
    Fit,
    FindLatest,
    Resume,
    Open,
    Save,
    Copy,
    Paste,
    Theme,
    Animation,
    Rotation,
    Menu,
    Keys,
    Dismiss,
    /// Closes the offer to resume.
    Decline,
    Quit,
}

/// An action, its name, and its keys. The first key is the one on show.
type Binding = (Action, &'static str, &'static [Key]);

pub(super) const GROUPS: [(&str, &[Binding]); 6] = [
    (
        "Game",
        &[
            (Action::PlayAgain, "Play again", &[Letter('r')]),
            (Action::NewGame, "New game", &[Letter('n'), Command('n')]),
            (Action::Edit, "Set up a position", &[Letter('b')]),
            (Action::Easier, "An easier level", &[Letter('['), Letter('<')]),
            (Action::Harder, "A harder level", &[Letter(']'), Letter('>')]),
            (Action::Undo, "Undo", &[Letter('u'), Command('z')]),
            (Action::Redo, "Redo", &[Letter('y'), Command('y'), Command('Z')]),
            (Action::Pause, "Pause the computers", &[Letter('p')]),
            (Action::Step, "One move while paused", &[Letter('s')]),
            (Action::Speed, "Change their speed", &[Letter('f')]),
        ],
    ),
    (
        "Learn",
        &[
            (Action::Hint, "Hint", &[Letter('h')]),
            (Action::Analysis, "Analysis", &[Letter('a')]),
            (Action::Threats, "Show threats", &[Letter('t')]),
            (Action::Review, "Review the game", &[Letter('v')]),
            (Action::NextMistake, "Next mistake", &[Letter('j')]),
            (Action::Puzzles, "Puzzles", &[Letter('k')]),
        ],
    ),
    (
        "Moves",
        &[
            (Action::Moves, "Move list", &[Letter('m')]),
            (Action::Back, "Step back", &[Key::Named(Named::PageUp), Letter(',')]),
            (Action::Forward, "Step forward", &[Key::Named(Named::PageDown), Letter('.')]),
            (Action::First, "Go to the start", &[Key::Named(Named::Home)]),
            (Action::Last, "Go to the last move", &[Key::Named(Named::End)]),
            (Action::PlayOn, "Play on from here", &[Letter('g')]),
        ],
    ),
    (
        "Large boards",
        &[
            (Action::ZoomIn, "Zoom in", &[Letter('+'), Letter('i'), Letter('=')]),
            (Action::ZoomOut, "Zoom out", &[Letter('-'), Letter('o')]),
            (Action::Fit, "Fit the board, or go back", &[Letter('z')]),
            (Action::FindLatest, "Find each latest move", &[Letter('l')]),
        ],
    ),
    (
        "Keep",
        &[
            (Action::Resume, "Resume the last game", &[Letter('c')]),
            (Action::Open, "Open…", &[Command('o')]),
            (Action::Save, "Save…", &[Command('s')]),
            (Action::Copy, "Copy the game", &[Command('c')]),
            (Action::Paste, "Paste a game or a position", &[Command('v')]),
        ],
    ),
    (
        "Window",
        &[
            (Action::Theme, "Theme", &[Letter('d')]),
            (Action::Animation, "Animation", &[Letter('e')]),
            (Action::Rotation, "Take turns to start", &[Letter('w')]),
            (Action::Menu, "Menu", &[Key::Named(Named::F10)]),
            (Action::Keys, "Rules and keys", &[Letter('?'), Key::Named(Named::F1)]),
            (Action::Dismiss, "Close", &[Key::Escape]),
            (Action::Quit, "Quit", &[Command('q')]),
        ],
    ),
];

fn bindings() -> impl Iterator<Item = &'static Binding> {
    GROUPS.iter().flat_map(|(_, bindings)| *bindings)
}

impl Action {
    pub fn for_key(key: Key) -> Option<Self> {
        bindings().find(|(.., keys)| keys.contains(&key)).map(|binding| binding.0)
    }

    pub fn label(self) -> &'static str {
        bindings().find(|binding| binding.0 == self).map_or("", |binding| binding.1)
    }

    pub fn keys(self) -> String {
        let keys = bindings().filter(|binding| binding.0 == self).flat_map(|binding| binding.2);
        keys.take(1).map(Key::to_string).collect()
    }

    /// Whether holding its key down does it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Back | Self::Forward | Self::ZoomIn | Self::ZoomOut | Self::Step)
    }
}

#[test]
#[cfg(not(target_os = "macos"))]
fn each_key_has_one_action_and_a_line_in_the_manual() {
    let manual = include_str!("../../docs/playing.md");
    for (action, _, keys) in bindings() {
        for &key in *keys {
            assert_eq!(Action::for_key(key), Some(*action));
            assert!(manual.contains(&format!("`{key}`")), "{key} is not in the manual");
        }
    }
}
