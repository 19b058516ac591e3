//! Many games at once: a list of them, and each player's mistakes summed up by idea.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io;

use inarow::{Config, Control, ListedGame, Outcome, PlayerId, SavedGame, Seat, Theme};
use serde::Serialize;

use super::review::with_progress;
use super::{AlreadyReported, plain, print_json, say, warn};

#[derive(Serialize)]
struct Summary {
    games: Vec<GameSummary>,
    players: Vec<PlayerSummary>,
}

#[derive(Serialize)]
struct GameSummary {
    source: String,
    players: Vec<String>,
    winner: Option<PlayerId>,
    review: inarow::Review,
}

#[derive(Default, Serialize)]
struct PlayerSummary {
    name: String,
    games: usize,
    wins: usize,
    mistakes: usize,
    /// The commonest first. Mistakes with no idea to name come last.
    themes: Vec<ThemeCount>,
}

#[derive(Serialize)]
struct ThemeCount {
    theme: Option<Theme>,
    mistakes: usize,
}

pub fn list(games: &[ListedGame]) -> io::Result<()> {
    for (number, listed) in (1..).zip(games) {
        let line = listed.open().map_or_else(|error| error.to_string(), |it| headline(listed, &it));
        say(format_args!("{number}. {}", plain(line)))?;
    }
    say("Open one with --game N.")
}

/// A game that can't be read is reported, and the others are still reviewed.
pub fn review(games: &[ListedGame], is_json: bool) -> anyhow::Result<()> {
    let (mut reviewed, mut players) = (Vec::new(), BTreeMap::<_, PlayerSummary>::new());
    let mut is_complete = true;
    for (number, listed) in (1..).zip(games) {
        let Ok(saved) = listed.open().map_err(|error| warn(format_args!("error: {error}"))) else {
            is_complete = false;
            continue;
        };
        // A folder may hold configs too.
        if saved.game().ply() == 0 {
            continue;
        }
        let game = GameSummary {
            source: listed.to_string(),
            players: Vec::from_iter(names(saved.config())),
            winner: winner(&saved),
            review: with_progress(&saved),
        };
        if !is_json {
            let mistakes = counted(game.review.mistakes().len(), "mistake");
            say(format_args!("{number}. {}; {mistakes}.", plain(headline(listed, &saved))))?;
        }
        for (player, name) in saved.game().rules().player_ids().zip(&game.players) {
            players.entry(name.clone()).or_default().add(&game, player);
        }
        reviewed.push(game);
    }
    let mut summary = Summary { games: reviewed, players: players.into_values().collect() };
    summary.players.sort_by_key(|player| Reverse(player.games));
    match is_json {
        true => print_json(&summary)?,
        false => summary.players.iter().try_for_each(PlayerSummary::print)?,
    }
    if is_complete { Ok(()) } else { Err(AlreadyReported.into()) }
}

impl PlayerSummary {
    fn add(&mut self, game: &GameSummary, player: PlayerId) {
        self.name.clone_from(&game.players[player.index()]);
        // One level may have played several seats.
        self.games += usize::from(!game.players[..player.index()].contains(&self.name));
        self.wins += usize::from(game.winner == Some(player));
        for mistake in game.review.mistakes().iter().filter(|it| it.player() == player) {
            self.mistakes += 1;
            match self.themes.iter_mut().find(|count| count.theme == mistake.theme()) {
                Some(count) => count.mistakes += 1,
                None => self.themes.push(ThemeCount { theme: mistake.theme(), mistakes: 1 }),
            }
        }
        self.themes.sort_by_key(|count| (count.theme.is_none(), Reverse(count.mistakes)));
    }

    fn print(&self) -> io::Result<()> {
        let [games, wins, mistakes] =
            [(self.games, "game"), (self.wins, "win"), (self.mistakes, "mistake")]
                .map(|(count, noun)| counted(count, noun));
        say(format_args!("\n{}: {games}, {wins}, {mistakes}", self.name))?;
        self.themes.iter().try_for_each(|count| {
            let idea = count.theme.map_or("no single idea".to_owned(), |theme| theme.to_string());
            say(format_args!("{:6}  {idea}", count.mistakes))
        })
    }
}

/// Whoever has no name of their own goes by who they are, so that their games as either colour add up.
fn names(config: &Config) -> impl Iterator<Item = String> {
    let rules = config.rules();
    let is_colour = move |seat: &Seat| {
        rules.player_ids().any(|player| Seat::usual(rules, player).name() == seat.name())
    };
    rules.player_ids().zip(config.seats()).map(move |(player, seat)| match seat.control() {
        Control::Computer(level) if is_colour(seat) => level.to_string(),
        _ if is_colour(seat) && config.only_person() == Some(player) => "You".to_owned(),
        _ => seat.name().to_owned(),
    })
}

fn winner(saved: &SavedGame) -> Option<PlayerId> {
    if let Outcome::Won(winner) = saved.outcome()? { Some(winner) } else { None }
}

fn headline(listed: &ListedGame, saved: &SavedGame) -> String {
    let names = Vec::from_iter(names(saved.config()));
    let result = match saved.outcome() {
        Some(Outcome::Won(winner)) => format!("won by {}", names[winner.index()]),
        Some(Outcome::Draw) => "drawn".to_owned(),
        None => "unfinished".to_owned(),
    };
    format!(
        "{listed}: {}, {result} after {}",
        names.join(" v "),
        counted(saved.game().ply(), "move")
    )
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
