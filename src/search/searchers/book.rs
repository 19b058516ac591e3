use crate::rules::Game;
use crate::search::bounds::Bounds;
use crate::search::limits::{Budget, Limits};
use crate::search::points::Range;
use crate::search::tree::{Host, Searcher, Verdict};

/// Gives the tree the book's proofs.
pub(crate) struct BookSearcher;

/// Returns whether the book has the position.
pub(super) fn look_up(host: &mut Host) -> bool {
    let game = host.game();
    let Some(entry) = host.limits().book_for(game).and_then(|book| book.get(game)) else {
        return false;
    };
    // In a symmetric position, the move's images are just as good.
    let key = game.key();
    let images = game.images().filter(|image| image.0 == key);
    let best: Vec<_> = images.map(|(_, symmetry)| symmetry.of_cell(entry.best)).collect();
    host.record_proof(Bounds::from_points(game, Range::exactly(entry.points)), best);
    true
}

impl Searcher for BookSearcher {
    fn warm_up(&mut self, game: &Game, limits: &Limits) {
        limits.book_for(game);
    }

    fn join(&mut self, _: &Game, _: &Budget) -> Option<usize> {
        Some(0)
    }

    fn search(&mut self, host: &mut Host) -> Verdict {
        look_up(host);
        // Another move may be as good, but would leave the repertoire too early to be sure.
        let (game, limits) = (host.game(), host.limits());
        match limits.book_for(game).and_then(|book| book.in_repertoire(game)) {
            Some(_) if !limits.every_move => Verdict::Final,
            _ => Verdict::Open,
        }
    }

    fn extend_pv(&mut self, host: &mut Host) {
        look_up(host);
    }
}
