//! The fields of a saved game, to read in every version and to write in the newest.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::config::ConfigForm;
use super::field::{AnyFormat, Fault, Field, Source, whole_number};
use super::{ConfigError, Overrides, document};
use crate::players::{CHOICE_PLIES, Swap2Choice};
use crate::rules::{Cell, Game, PlayerId, Replay};
use crate::table::{Departure, Ending, OpeningStep, SavedGame};

const VERSION: usize = 3;

#[derive(Serialize, Deserialize)]
#[serde(rename = "SavedGame", deny_unknown_fields, expecting = "a saved game's fields")]
#[serde(bound(serialize = "", deserialize = "S: Source<'de>"))]
pub(super) struct SavedForm<S> {
    version: Field<usize, S>,
    #[serde(deserialize_with = "S::form")]
    config: ConfigForm<S>,
    moves: Field<String, S>,
    #[serde(default, skip_serializing_if = "Field::is_absent")]
    choices: Field<Vec<Swap2Choice>, S>,
    #[serde(default, skip_serializing_if = "Field::is_absent")]
    undone: Field<String, S>,
    #[serde(default, skip_serializing_if = "Field::is_absent")]
    variations: Field<Vec<Variation>, S>,
    #[serde(default, skip_serializing_if = "Field::is_absent")]
    comments: Field<Vec<Comment>, S>,
    #[serde(default, skip_serializing_if = "Field::is_absent")]
    milliseconds_left: Field<Vec<u64>, S>,
    #[serde(default, skip_serializing_if = "Field::is_absent")]
    increments_owed: Field<Vec<u32>, S>,
    #[serde(default, skip_serializing_if = "Field::is_absent")]
    draw_offers: Field<BTreeSet<PlayerId>, S>,
    #[serde(default, skip_serializing_if = "Field::is_absent")]
    left: Field<Vec<Departure>, S>,
    #[serde(default, skip_serializing_if = "Field::is_absent")]
    ending: Field<Ending, S>,
    #[serde(default, skip_serializing_if = "Field::is_absent")]
    tags: Field<BTreeMap<String, String>, S>,
    /// Version 2's endings, which ended a crowd's game too.
    #[serde(default, skip_serializing)]
    resigned: Field<PlayerId, S>,
    #[serde(default, skip_serializing)]
    draw_agreed: Field<bool, S>,
}

/// A line that shares its first moves with the one before it.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Variation {
    after: usize,
    moves: String,
}

/// `node` counts the moves as the file lists them, through the variations. 0 is the start.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Comment {
    node: usize,
    text: String,
}

/// All that a saved game of any version is known to have.
#[derive(Deserialize)]
#[serde(bound = "S: Source<'de>")]
pub(super) struct Versioned<S> {
    pub version: Field<usize, S>,
}

impl SavedForm<AnyFormat> {
    fn of(saved: &SavedGame) -> Self {
        let (game, placement) = (saved.game(), saved.game().rules().placement());
        let text = |cells: &[Cell]| {
            Vec::from_iter(cells.iter().map(|&cell| placement.move_to(cell).to_string())).join(" ")
        };
        // What the main line has beyond the undone moves is written as a variation of it.
        let (undone, analysed) = saved.tree.main_line()[game.ply()..].split_at(saved.undone);
        let variations = [(game.ply() + undone.len(), analysed)].into_iter();
        let variations = (variations.chain(saved.tree.variations()))
            .filter(|(_, cells)| !cells.is_empty())
            .map(|(after, cells)| Variation { after, moves: text(cells) });
        let comments =
            saved.tree.numbered_comments().map(|(node, text)| Comment { node, text: text.into() });
        let millis =
            saved.clocks.iter().map(|it| it.left.as_millis().try_into().unwrap_or(u64::MAX));
        let owed = Vec::from_iter(saved.clocks.iter().map(|clock| clock.owed));
        Self {
            version: Field::of(VERSION),
            config: ConfigForm::of(saved.config(), game.start()),
            moves: Field::of(game.notation()),
            choices: Field::nonempty(saved.swap2.clone().unwrap_or_default().choices),
            undone: Field::unless(text(undone), String::new()),
            variations: Field::nonempty(Vec::from_iter(variations)),
            comments: Field::nonempty(Vec::from_iter(comments)),
            milliseconds_left: Field::nonempty(Vec::from_iter(millis)),
            increments_owed: Field::unless(owed, vec![0; saved.clocks.len()]),
            draw_offers: Field::nonempty(saved.draw_offers.clone()),
            left: Field::nonempty(saved.departures.clone()),
            ending: Field::of(saved.ending),
            tags: Field::nonempty(saved.tags.clone()),
            resigned: Field::default(),
            draw_agreed: Field::default(),
        }
    }
}

impl<'a, S: Source<'a>> SavedForm<S> {
    pub fn saved_game(&self, overrides: &Overrides) -> Result<SavedGame, Fault<'a>> {
        let version = check_version(&self.version)?;
        // A game that was read from a finished diagram has a start that is already won.
        let mut game = self.config.game(&Overrides::default(), Game::from_diagram)?;
        overrides.check_against(&game, "a saved game").map_err(|error| Fault(error, None))?;
        let config = self.config.seated(&game, overrides)?;
        let moves = self.moves.get("moves", MOVES)?;
        let moves = moves.ok_or_else(|| self.moves.must_be("moves", MOVES))?;
        game.play_moves(moves).map_err(|error| self.moves.fault(format_args!("moves: {error}")))?;

        let mut saved = SavedGame::new(config, game);
        self.read_choices(&mut saved)?;
        self.read_tree(&mut saved)?;
        self.read_clocks(&mut saved)?;
        self.read_endings(&mut saved)?;
        // A mover whose clock shows no time has lost. In version 2 that ended the game for all.
        if let Some(late) = saved.charge(Duration::ZERO).filter(|_| version < 3) {
            saved.ending = Some(late);
        }
        let tags = self.tags.get("tags", "names and values, such as {\"event\": \"Final\"}")?;
        saved.tags = tags.cloned().unwrap_or_default();
        Ok(saved)
    }

    /// The config has the seats as they are after these.
    fn read_choices(&self, saved: &mut SavedGame) -> Result<(), Fault<'a>> {
        let allowed =
            "the choices of a Swap2 opening that the moves have reached, such as [PlaceTwo, White]";
        let played = saved.game().ply();
        for &choice in self.choices.get("choices", allowed)?.into_iter().flatten() {
            let swap2 = saved.swap2.as_mut().filter(|swap2| {
                let ply = CHOICE_PLIES.get(swap2.choices.len()).filter(|&&ply| ply <= played);
                let step = ply.and_then(|&ply| swap2.step(ply));
                matches!(step, Some((_, OpeningStep::Choose(all))) if all.contains(&choice))
            });
            swap2.ok_or_else(|| self.choices.must_be("choices", allowed))?.choices.push(choice);
        }
        Ok(())
    }

    fn read_tree(&self, saved: &mut SavedGame) -> Result<(), Fault<'a>> {
        let (mut line, played) = (saved.game().clone(), saved.game().ply());
        let tree = Arc::make_mut(&mut saved.tree);
        let undone = self.undone.get("undone", MOVES)?.map_or("", String::as_str);
        line.play_moves(undone)
            .map_err(|error| self.undone.fault(format_args!("undone: {error}")))?;
        tree.push_variation(played, &line.history()[played..]);
        saved.undone = line.ply() - played;

        // The moves that earlier lines have made from the positions of this one.
        let mut tried = BTreeSet::new();
        let allowed = "a list such as [(after: 2, moves: \"5 3\")]";
        let variations = self.variations.get("variations", allowed)?.into_iter().flatten();
        for (number, &Variation { after, ref moves }) in (1..).zip(variations) {
            let fault = |why: &dyn std::fmt::Display| {
                self.variations.fault(format_args!("variation {number}: {why}"))
            };
            if after > line.ply() {
                return Err(fault(&format_args!(
                    "the line before it has only {} moves",
                    line.ply()
                )));
            }
            tried.split_off(&(after + 1, Cell::new(0, 0)));
            tried.extend(line.history().get(after).map(|&cell| (after, cell)));
            line.rewind(after);
            line.play_moves(moves).map_err(|error| fault(&error))?;
            if line.history().get(after).is_none_or(|&first| tried.contains(&(after, first))) {
                return Err(fault(&"it must begin with a new move"));
            }
            tree.push_variation(after, &line.history()[after..]);
        }

        let allowed = "a list such as [(node: 3, text: \"Too slow\")]";
        let comments = self.comments.get("comments", allowed)?.into_iter().flatten();
        tree.set_numbered_comments(comments.map(|it| (it.node, it.text.as_str())).collect())
            .map_err(|node| self.comments.fault(format_args!("comments: there is no node {node}")))
    }

    fn read_clocks(&self, saved: &mut SavedGame) -> Result<(), Fault<'a>> {
        let left = for_each_clock(&self.milliseconds_left, "milliseconds_left", saved)?;
        let owed = for_each_clock(&self.increments_owed, "increments_owed", saved)?;
        let left = left.iter().copied().map(Duration::from_millis);
        saved.clocks.iter_mut().zip(left).for_each(|(it, left)| it.left = left);
        saved.clocks.iter_mut().zip(owed).for_each(|(it, &owed)| it.owed = owed);
        Ok(())
    }

    fn read_endings(&self, saved: &mut SavedGame) -> Result<(), Fault<'a>> {
        let (ply, players) = (saved.game().ply(), saved.game().rules().players());
        let is_present = |saved: &SavedGame, player| saved.remaining().any(|it| it == player);
        let allowed = "a list such as [(cause: Resigned(2), ply: 7)], in which some player stays";
        for &departure in self.left.get("left", allowed)?.into_iter().flatten() {
            let is_new = departure.cause.loser().is_some_and(|player| is_present(saved, player));
            if !is_new || departure.ply > ply || saved.departures.len() + 1 == players {
                return Err(self.left.must_be("left", allowed));
            }
            saved.departures.push(departure);
        }
        let resigned = self.resigned.get("resigned", &whole_number(1, players))?.copied();
        match resigned {
            Some(player) if is_present(saved, player) && saved.remaining().count() > 1 => {
                saved.leave(Ending::Resigned(player));
            }
            Some(_) => return Err(self.resigned.must_be("resigned", &whole_number(1, players))),
            None => {}
        }

        let allowed = "DrawAgreed, or the cause with which the last player left";
        let last = saved.departures.last().map(|departure| departure.cause);
        let stated = self.ending.get("ending", allowed)?.copied();
        if stated.is_some_and(|ending| ending != Ending::DrawAgreed && Some(ending) != last) {
            return Err(self.ending.must_be("ending", allowed));
        }
        let agreed = self.draw_agreed.or(false, "draw_agreed", "true or false")?;
        let last_but_one = last.filter(|_| saved.remaining().count() == 1);
        let endings = [
            stated,
            resigned.map(Ending::Resigned),
            agreed.then_some(Ending::DrawAgreed),
            last_but_one,
        ];
        saved.ending = endings.into_iter().flatten().next();
        let is_over = saved.game().outcome().is_some();
        if endings.into_iter().flatten().any(|ending| is_over || Some(ending) != saved.ending) {
            let place = self.ending.text().or(self.resigned.text()).or(self.draw_agreed.text());
            let message = "a game ends in one way: on the board, by leaving, or by agreement";
            return Err(Fault(ConfigError::new(message), place.or(self.left.text())));
        }

        let allowed = "a list of some of the players who remain";
        let offers = self.draw_offers.get("draw_offers", allowed)?.cloned().unwrap_or_default();
        if offers.len() >= saved.remaining().count()
            || !offers.iter().all(|&it| is_present(saved, it))
        {
            return Err(self.draw_offers.must_be("draw_offers", allowed));
        }
        saved.draw_offers = offers;
        Ok(())
    }
}

/// What has happened in a game besides its moves.
pub(super) struct Progress {
    pub choices: Vec<Swap2Choice>,
    pub draw_offers: BTreeSet<PlayerId>,
    pub left: Vec<Departure>,
    pub ending: Option<Ending>,
}

impl Progress {
    /// Nothing, if a saved game with these fields would be refused.
    pub fn add_to(self, mut saved: SavedGame) -> Option<SavedGame> {
        let form = SavedForm {
            choices: Field::of(self.choices),
            draw_offers: Field::of(self.draw_offers),
            left: Field::of(self.left),
            ending: Field::of(self.ending),
            ..SavedForm::of(&saved)
        };
        form.read_choices(&mut saved).and_then(|()| form.read_endings(&mut saved)).ok()?;
        Some(saved)
    }
}

const MOVES: &str = "a string of moves, such as \"4 4 5\"";

/// A number for each player's clock, or none.
fn for_each_clock<'a, 'f, T>(
    field: &'f Field<Vec<T>, impl Source<'a>>,
    name: &str,
    saved: &SavedGame,
) -> Result<&'f [T], Fault<'a>> {
    let allowed = "a list with a whole number for each player";
    match field.get(name, allowed)? {
        Some(_) if saved.clocks.is_empty() => {
            Err(field.fault(format_args!("{name} needs a clock in the config")))
        }
        Some(list) if list.len() != saved.clocks.len() => Err(field.must_be(name, allowed)),
        list => Ok(list.map_or(&[], Vec::as_slice)),
    }
}

pub(super) fn check_version<'a>(
    version: &Field<usize, impl Source<'a>>,
) -> Result<usize, Fault<'a>> {
    let allowed = "a whole number from 1";
    match version.or(0, "version", allowed)? {
        0 => Err(version.must_be("version", allowed)),
        number if number > VERSION => Err(version.fault(format_args!(
            "version: this game was saved in format {number} by a newer inarow; this one reads up to format {VERSION}"
        ))),
        number => Ok(number),
    }
}

impl SavedGame {
    /// The text of a saved game.
    pub fn to_ron(&self) -> String {
        document::write(self, 3)
    }
}

impl Serialize for SavedGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedForm::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SavedGame {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let form = SavedForm::<AnyFormat>::deserialize(from)?;
        form.saved_game(&Overrides::default()).map_err(|fault| Error::custom(fault.0))
    }
}
