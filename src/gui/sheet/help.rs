//! The rules of the game on show, and the list of keys.

use iced::widget::{Column, column, row, text};
use iced::{Element, Fill};

use crate::gui::action::{Action, Binding, GROUPS};
use crate::gui::context::Context;
use crate::gui::editor;
use crate::gui::parts::{key_list, tinted};
use crate::gui::platform::IS_PAGE;
use crate::gui::play::Play;
use crate::gui::tool::Tool;

const COLUMN: f32 = 270.0;
const BETWEEN: f32 = 28.0;
const EDITING: &str = "Setting up a position";
const BOARD: [(&str, &str); 7] = [
    ("Choose a column", "1 to 9, or type it"),
    ("Type a cell, such as h8", "/"),
    ("Aim", "Arrows"),
    ("Aim ten cells on", "Shift+arrows"),
    ("Play at the aim", "Enter, Space"),
    ("Pan", "Ctrl+arrows, or drag"),
    ("Zoom", "Wheel, or pinch"),
];

const TOUCH: [(&str, &str); 4] = [
    ("Play", "Tap"),
    ("Play where cells are small", "Tap twice"),
    ("Look round a large board", "Drag"),
    ("Zoom", "Pinch"),
];
const MARKS: [(&str, &str); 6] = [
    ("A pale piece", "Where yours would land"),
    ("A thin ring", "The latest move"),
    ("A green ring", "A good move"),
    ("A red ring", "A threat, or a mistake"),
    ("A small piece", "Would win there"),
    ("A sign on the rim", "A move out of view"),
];

/// The keys that are worth listing first, wherever they can be used.
const USUAL: [Action; 11] = {
    use Action::*;
    [Hint, Undo, Threats, Pause, Review, NextMistake, Comment, BestLine, PlayAgain, NewGame, Menu]
};

pub(in crate::gui) struct Help {
    /// Those of the game on show, in words.
    rules: String,
    /// The keys for this game and this moment.
    keys: Group,
    has_marks: bool,
    pub shows_all: bool,
}

/// A title, and labels with their keys.
type Group = (&'static str, Vec<(&'static str, String)>);

fn fixed(title: &'static str, lines: &[(&'static str, &str)]) -> Group {
    (title, lines.iter().map(|&(label, keys)| (label, keys.to_owned())).collect())
}

fn groups() -> impl Iterator<Item = Group> {
    let groups = GROUPS.map(|(title, bindings)| {
        let is_listed =
            |it: &&Binding| !(IS_PAGE && matches!(it.0, Action::Quit | Action::CopyLink));
        (title, bindings.iter().filter(is_listed).map(|it| (it.1, it.0.keys())).collect())
    });
    [fixed("On the board", &BOARD)].into_iter().chain(groups).chain([fixed(EDITING, &editor::KEYS)])
}

impl Help {
    /// With no game screen, it is for the editor.
    pub fn new(rules: String, play: Option<&Play>) -> Self {
        let keys = play.map_or(fixed(EDITING, &editor::KEYS), |play| {
            let is_free = play.shown().rules().placement() == crate::Placement::Free;
            let zoom = play.aim.camera.needs_map().then(|| [BOARD[5], BOARD[6]]);
            let board = [BOARD[usize::from(is_free)], BOARD[2], BOARD[4]].into_iter();
            let mut keys = fixed("Keys", &Vec::from_iter(board.chain(zoom.into_iter().flatten())));
            keys.1.extend(
                USUAL.into_iter().filter(|&it| play.can(it)).map(|it| (it.label(), it.keys())),
            );
            keys
        });
        Self { rules, keys, has_marks: play.is_some(), shows_all: false }
    }

    fn columns(&self, room: f32) -> usize {
        (((room + BETWEEN) / (COLUMN + BETWEEN)) as usize)
            .clamp(1, if self.shows_all { 3 } else { 2 })
    }

    pub(super) fn width(&self, room: f32) -> f32 {
        room.min(self.columns(room) as f32 * (COLUMN + BETWEEN) + 24.0)
    }

    pub(super) fn words(&self) -> String {
        let groups = if self.shows_all { groups().collect() } else { vec![self.keys.clone()] };
        let keys = groups.into_iter().flat_map(|(title, lines)| {
            let lines = lines.into_iter().map(|(label, keys)| format!(" {label}: {keys}."));
            [format!(" {title}.")].into_iter().chain(lines)
        });
        let more = if self.shows_all { "" } else { " All keys: Enter." };
        self.rules.clone() + &String::from_iter(keys) + more
    }

    /// A small window may have no keyboard, so it tells what a finger does.
    pub(super) fn view(&self, room: f32, context: Context) -> Element<'_, Action> {
        let input = if context.is_small() { fixed("By touch", &TOUCH) } else { self.keys.clone() };
        let groups = match self.shows_all {
            true => groups().collect(),
            false => Vec::from_iter(
                [input].into_iter().chain(self.has_marks.then(|| fixed("Marks", &MARKS))),
            ),
        };
        // Each group goes under the shortest column.
        let mut stacks: Vec<(usize, Vec<Element<_>>)> =
            (0..self.columns(room)).map(|_| Default::default()).collect();
        for (title, lines) in groups {
            if let Some((length, stack)) = stacks.iter_mut().min_by_key(|stack| stack.0) {
                *length += lines.len() + 2;
                let title = tinted(title, |colors| colors.accent).size(15);
                stack.push(column![title, key_list(lines)].spacing(2).into());
            }
        }
        let stacks = stacks
            .into_iter()
            .map(|(_, stack)| Column::from_vec(stack).spacing(10).width(Fill).into());
        let more = (!self.shows_all).then(|| {
            Tool::new("All keys", Action::AllKeys)
                .tip("All keys", "Enter")
                .button(Fill, context.target())
        });
        column![text(&self.rules).size(15), row(stacks).spacing(BETWEEN), more]
            .spacing(10)
            .padding([0, 8])
            .into()
    }
}
