//! The network's first layer: a site as each player sees it. A search meets the same sites again
//! and again, so they are remembered.

use std::sync::Arc;

use super::claims::Claims;
use super::head::WIDTH;
use super::network::{Network, Row};
use super::site::{Site, mixed, rules_rows};
use crate::platform::with_wide_vectors;
use crate::rules::{Cell, PlayerId};
use crate::search::position::Position;
use crate::search::vector::vector;

const REMEMBERED: usize = 4096;

pub(super) struct Views {
    pub heat: u32,
    pub rows: Vec<(PlayerId, Row)>,
}

#[derive(Clone)]
pub(super) struct Viewer {
    network: Arc<Network>,
    /// The rules' rows, summed.
    base: Row,
    pub site: Site,
    viewers: Vec<PlayerId>,
    known: Vec<Option<(u64, Arc<Views>)>>,
}

impl Viewer {
    pub fn new(position: &Position, network: Arc<Network>) -> Self {
        let mut base = [0; WIDTH];
        rules_rows(position.rules()).into_iter().for_each(|row| network.add(&mut base, row));
        Self {
            network,
            base,
            site: Site::new(position),
            viewers: Vec::new(),
            known: vec![None; REMEMBERED],
        }
    }

    /// The site of a move, as one player sees it, or else as all do who have a stake there.
    #[inline(always)]
    pub fn look(
        &mut self,
        position: &Position,
        claims: &Claims,
        cell: Cell,
        only: Option<PlayerId>,
    ) -> &Arc<Views> {
        let hash = self.site.go_to(position, claims, cell);
        let hash = only.map_or(hash, |player| mixed(hash ^ player.index() as u64));
        let slot = hash as usize % REMEMBERED;
        let known = self.known[slot].take().filter(|known| known.0 == hash);
        let known = known.unwrap_or_else(|| (hash, Arc::new(self.work_out(claims, only))));
        &self.known[slot].insert(known).1
    }

    #[inline(never)]
    fn work_out(&mut self, claims: &Claims, only: Option<PlayerId>) -> Views {
        self.site.read(claims);
        self.viewers.clear();
        self.viewers.extend(only);
        for owner in self.site.owners().filter(|_| only.is_none()) {
            if !self.viewers.contains(&owner) {
                self.viewers.push(owner);
            }
        }
        let rows = with_wide_vectors(
            #[inline(always)]
            || {
                let (network, mut setting) = (&*self.network, self.base);
                for &row in self.site.setting_rows() {
                    network.add(&mut setting, row);
                }
                let mut rows: Vec<_> =
                    self.viewers.iter().map(|&viewer| (viewer, setting)).collect();
                self.site.for_each_row(
                    &self.viewers,
                    #[inline(always)]
                    |place, row| network.add(&mut rows[place].1, row),
                );
                for (_, row) in &mut rows {
                    *row = vector(|unit| row[unit].max(0));
                }
                rows
            },
        );
        Views { heat: self.site.heat(), rows }
    }
}
