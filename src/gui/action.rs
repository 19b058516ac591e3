//! Everything that the window can be asked to do, with its name and its keys.

use iced::keyboard::key::Named;

use super::art::Icon;
use super::keys::Key::{self, Command, Letter};
use super::keys::Press;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    PlayAgain,
    SwapSides,
    NewGame,
    Edit,
    Undo,
    Redo,
    Pause,
    Step,
    Speed,
    Resign,
    OfferDraw,
    Friends,
    Forfeit,
    Hint,
    Scores,
    AnalysisBoard,
    Threats,
    Warnings,
    Moves,
    Numbers,
    Deeper,
    BestLine,
    Comment,
    Promote,
    DeleteLine,
    Review,
    NextMistake,
    Puzzles,
    Lessons,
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
    PastGames,
    Export,
    Share,
    CopyLink,
    CopyCode,
    SavePicture,
    Theme,
    Animation,
    Rotation,
    Menu,
    Help,
    /// Unfolds the help.
    AllKeys,
    Dismiss,
    /// Closes an offer, such as the one to resume.
    Decline,
    Quit,
}

/// An action, its name, its keys and its icon. The first key is the one on show.
pub(super) type Binding = (Action, &'static str, &'static [Key], Icon);

pub(super) const GROUPS: [(&str, &[Binding]); 8] = [
    (
        "Game",
        &[
            (Action::PlayAgain, "Play again", &[Letter('r')], Icon::AGAIN),
            (Action::SwapSides, "Swap sides", &[Key::Named(Named::F4)], Icon::SWAP),
            (Action::NewGame, "New game", &[Letter('n'), Command('n')], Icon::PLUS),
            (Action::Edit, "Set up a position", &[Letter('b')], Icon::PENCIL),
            (Action::Easier, "An easier level", &[Letter('['), Letter('<')], Icon::DOWN),
            (Action::Harder, "A harder level", &[Letter(']'), Letter('>')], Icon::UP),
            (Action::Undo, "Undo", &[Letter('u'), Command('z')], Icon::UNDO),
            (Action::Redo, "Redo", &[Letter('y'), Command('y'), Command('Z')], Icon::REDO),
            (Action::Pause, "Pause the computers", &[Letter('p')], Icon::PAUSE),
            (Action::Step, "One move while paused", &[Letter('s')], Icon::LAST),
            (Action::Speed, "Change their speed", &[Letter('f')], Icon::FAST),
            (Action::Resign, "Resign", &[Letter('q')], Icon::FLAG),
            (Action::OfferDraw, "Offer a draw", &[Command('d')], Icon::EQUAL),
        ],
    ),
    (
        "Learn",
        &[
            (Action::Hint, "Hint", &[Letter('h')], Icon::BULB),
            (Action::Scores, "Score the moves", &[Letter('a')], Icon::GAUGE),
            (Action::AnalysisBoard, "Analysis board", &[Letter('x')], Icon::BRANCH),
            (Action::Threats, "Show threats", &[Letter('t')], Icon::EYE),
            (Action::Warnings, "Warn this seat of threats", &[Letter('!')], Icon::BELL),
            (Action::Review, "Review the game", &[Letter('v')], Icon::GRAPH),
            (Action::NextMistake, "Next mistake", &[Letter('j')], Icon::FORWARD),
            (Action::Puzzles, "Puzzles", &[Letter('k')], Icon::PUZZLE),
            (Action::Lessons, "Lessons", &[Key::Named(Named::F2)], Icon::BOOK),
        ],
    ),
    (
        "Analysis",
        &[
            (Action::BestLine, "Play through a best line", &[Letter('\'')], Icon::PLAY),
            (Action::Deeper, "Analyse without limit", &[Command('a')], Icon::GAUGE),
            (Action::Comment, "Comment", &[Letter(';')], Icon::PENCIL),
            (Action::Promote, "Make it the main line", &[Key::Named(Named::Insert)], Icon::UP),
            (Action::DeleteLine, "Delete the side line", &[Key::Named(Named::Delete)], Icon::BIN),
        ],
    ),
    (
        "Moves",
        &[
            (Action::Moves, "Move list", &[Letter('m')], Icon::LIST),
            (Action::Numbers, "Number the pieces", &[Letter('#')], Icon::HASH),
            (Action::Back, "Step back", &[Key::Named(Named::PageUp), Letter(',')], Icon::BACK),
            (
                Action::Forward,
                "Step forward",
                &[Key::Named(Named::PageDown), Letter('.')],
                Icon::FORWARD,
            ),
            (Action::First, "Go to the start", &[Key::Named(Named::Home)], Icon::FIRST),
            (Action::Last, "Go to the last move", &[Key::Named(Named::End)], Icon::LAST),
            (Action::PlayOn, "Play on from here", &[Letter('g')], Icon::PLAY),
        ],
    ),
    (
        "Large boards",
        &[
            (Action::ZoomIn, "Zoom in", &[Letter('+'), Letter('i'), Letter('=')], Icon::PLUS),
            (Action::ZoomOut, "Zoom out", &[Letter('-'), Letter('o')], Icon::MINUS),
            (Action::Fit, "Fit the board, or go back", &[Letter('z')], Icon::FIT),
            (Action::FindLatest, "Find each latest move", &[Letter('l')], Icon::EYE),
        ],
    ),
    (
        "Keep",
        &[
            (Action::Resume, "Resume the last game", &[Letter('c')], Icon::PLAY),
            (Action::PastGames, "Past games", &[Command('g')], Icon::HISTORY),
            (Action::Open, "Open…", &[Command('o')], Icon::FOLDER),
            (Action::Save, "Save…", &[Command('s')], Icon::SAVE),
            (Action::Export, "Export all games…", &[Command('S')], Icon::SAVE),
            (Action::Copy, "Copy the game", &[Command('c')], Icon::COPY),
            (Action::Paste, "Paste a game or a position", &[Command('v')], Icon::COPY),
        ],
    ),
    (
        "Share",
        &[
            (Action::Friends, "Play with friends", &[Command('i')], Icon::PEOPLE),
            (Action::Forfeit, "Count the absent as resigned", &[Command('b')], Icon::FLAG),
            (Action::Share, "Share…", &[Command('e')], Icon::SHARE),
            (Action::CopyLink, "Copy a link", &[Command('l')], Icon::LINK),
            (Action::CopyCode, "Copy the share code", &[Command('k')], Icon::COPY),
            (Action::SavePicture, "Save a picture…", &[Command('p')], Icon::PICTURE),
        ],
    ),
    (
        "Window",
        &[
            (Action::Theme, "Theme", &[Letter('d')], Icon::MOON),
            (Action::Animation, "Animation", &[Letter('e')], Icon::MOTION),
            (Action::Rotation, "Take turns to start", &[Letter('w')], Icon::SWAP),
            (Action::Menu, "Menu", &[Key::Named(Named::F10)], Icon::MENU),
            (Action::Help, "Rules and keys", &[Letter('?'), Key::Named(Named::F1)], Icon::HELP),
            (Action::Dismiss, "Close", &[Key::Escape], Icon::CLOSE),
            (Action::Quit, "Quit", &[Command('q')], Icon::CLOSE),
        ],
    ),
];

fn bindings() -> impl Iterator<Item = &'static Binding> {
    GROUPS.iter().flat_map(|(_, bindings)| *bindings)
}

impl Action {
    /// A key that is held down counts only for an action that repeats.
    pub fn for_press(press: Press) -> Option<Self> {
        Self::for_key(press.key).filter(|action| !press.repeat || action.repeats())
    }

    pub fn for_key(key: Key) -> Option<Self> {
        bindings().find(|(_, _, keys, _)| keys.contains(&key)).map(|binding| binding.0)
    }

    pub fn label(self) -> &'static str {
        bindings().find(|binding| binding.0 == self).map_or("", |binding| binding.1)
    }

    pub fn icon(self) -> Icon {
        bindings().find(|binding| binding.0 == self).map_or(Icon::CLOSE, |binding| binding.3)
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
    for (action, _, keys, _) in bindings() {
        for &key in *keys {
            assert_eq!(Action::for_key(key), Some(*action));
            assert!(manual.contains(&format!("`{key}`")), "{key} is not in the manual");
        }
    }
}
