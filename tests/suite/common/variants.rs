//! Random mixes of all the rules, with and without a start.

use inarow::{Cell, Diagram, Game, Placement, PlayerId, Rules, Setup, Square, Surface};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Random;

pub fn random_variant(random: &mut Random, longest_side: usize, most_players: usize) -> Rules {
    let mut setup = Setup::default();
    [setup.width, setup.height] = [(); 2].map(|()| random.random_range(1..=longest_side));
    // Short runs end most games at once, so they come less often.
    let longest_run = setup.width.max(setup.height).min(6);
    setup.connect = (0..3).map(|_| random.random_range(1..=longest_run)).max().unwrap();
    setup.players = random.random_range(2..=most_players);
    setup.placement = if random.random() { Placement::Gravity } else { Placement::Free };
    setup.surface = *Surface::ALL.choose(random).unwrap();
    setup.exact = random.random_bool(0.4);
    setup.misere = setup.players == 2 && random.random_bool(0.3);
    if random.random() {
        [setup.stones, setup.first_stones] = [(); 2].map(|()| random.random_range(1..=3));
    }
    setup.rules().unwrap()
}

/// An unfinished game with no moves: half the time on an empty board, and otherwise among pieces
/// and blocks in any numbers, with anybody to move.
pub fn random_start(rules: Rules, random: &mut Random) -> Game {
    let mut diagram = Diagram::new(rules.width(), rules.height()).unwrap();
    let player = |random: &mut Random| PlayerId::new(random.random_range(0..rules.players()) as u8);
    for _ in 0..random.random_range(0..=rules.area() / 2) {
        let mut cell = Cell::new(
            random.random_range(0..rules.width()),
            random.random_range(0..rules.height()),
        );
        if rules.placement() == Placement::Gravity {
            let column = (0..cell.row()).map(|row| Cell::new(cell.column(), row));
            cell = column
                .into_iter()
                .find(|&under| diagram.get(under) == Square::Empty)
                .unwrap_or(cell);
        }
        let square =
            if random.random_bool(0.2) { Square::Blocked } else { Square::Piece(player(random)) };
        diagram.set(cell, square);
    }
    let start = Game::from_start(rules, &diagram.with_to_move(Some(player(random)))).ok();
    start.filter(|game| game.outcome().is_none() && random.random()).unwrap_or(Game::new(rules))
}

pub fn renju(width: usize, height: usize) -> Rules {
    super::free(width, height, 5, 2).with_renju(true).unwrap()
}

/// An unfinished game of Renju with this many empty cells. Most stones are black, so that fouls are many.
pub fn crowded_renju(side: usize, empty: usize, random: &mut Random) -> Game {
    let (rules, [black, white]) = (renju(side, side), [PlayerId::FIRST, PlayerId::SECOND]);
    let mover = if random.random_bool(0.7) { black } else { white };
    let mut diagram = Diagram::empty(rules).with_to_move(Some(mover));
    let (mut cells, share) = (Vec::from_iter(rules.cells()), random.random_range(0.55..0.9));
    cells.shuffle(random);
    for &cell in &cells[empty..] {
        let owner = if random.random_bool(share) { black } else { white };
        for square in
            [Square::Piece(owner), Square::Piece(rules.player_after(owner)), Square::Blocked]
        {
            diagram.set(cell, square);
            // A cell that wins at once would hide all the rest.
            let game = Game::from_start(rules, &diagram);
            if game.is_ok_and(|game| game.threats().iter().all(|it| it.player() == white)) {
                break;
            }
        }
    }
    Game::from_start(rules, &diagram).unwrap()
}
