//! The rules of the game on show, and the list of keys.

use iced::widget::{Column, column, row, text};
use iced::{Element, Fill};

use crate::gui::action::{Action, Binding, GROUPS};
use crate::gui::editor;
use crate::gui::parts::{key_list, tinted};
use crate::gui::platform::IS_PAGE;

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

fn columns(room: f32) -> usize {
    (((room + BETWEEN) / (COLUMN + BETWEEN)) as usize).clamp(1, 3)
}

pub(super) fn width(room: f32) -> f32 {
    room.min(columns(room) as f32 * (COLUMN + BETWEEN) + 24.0)
}

/// A title, and labels with their keys.
type Group = (&'static str, Vec<(&'static str, String)>);

fn fixed(title: &'static str, lines: &[(&'static str, &str)]) -> Group {
    (title, lines.iter().map(|&(label, keys)| (label, keys.to_owned())).collect())
}

fn groups() -> impl Iterator<Item = Group> {
    let [game, learn, moves, rest @ ..] = GROUPS.map(|(title, bindings)| {
        let is_listed =
            |it: &&Binding| !(IS_PAGE && matches!(it.0, Action::Quit | Action::CopyLink));
        (title, bindings.iter().filter(is_listed).map(|it| (it.1, it.0.keys())).collect())
    });
    [fixed("Keys on the board", &BOARD), game, learn, moves, fixed(EDITING, &editor::KEYS)]
        .into_iter()
        .chain(rest)
}

pub(super) fn words(rules: &str) -> String {
    let keys = groups().flat_map(|(title, lines)| {
        let lines = lines.into_iter().map(|(label, keys)| format!(" {label}: {keys}."));
        [format!(" {title}.")].into_iter().chain(lines)
    });
    rules.to_owned() + &String::from_iter(keys)
}

/// A small window may have no keyboard, so it begins with what a finger does.
pub(super) fn view(
    rules: &str,
    is_editing: bool,
    room: f32,
    is_small: bool,
) -> Element<'_, Action> {
    // Each group goes under the shortest column.
    let mut stacks: Vec<(usize, Vec<Element<_>>)> =
        (0..columns(room)).map(|_| Default::default()).collect();
    let touch = is_small.then(|| fixed("By touch", &TOUCH));
    let marks = (!is_editing).then(|| fixed("Marks", &MARKS));
    let keys = groups().filter(|group| is_editing || group.0 != EDITING);
    touch.into_iter().chain(marks).chain(keys).for_each(|(title, lines)| {
        if let Some((length, stack)) = stacks.iter_mut().min_by_key(|stack| stack.0) {
            *length += lines.len() + 2;
            let title = tinted(title, |colors| colors.accent).size(15);
            stack.push(column![title, key_list(lines)].spacing(2).into());
        }
    });
    let stacks =
        stacks.into_iter().map(|(_, stack)| Column::from_vec(stack).spacing(10).width(Fill).into());
    column![text(rules).size(15), row(stacks).spacing(BETWEEN)].spacing(10).padding([0, 8]).into()
}
