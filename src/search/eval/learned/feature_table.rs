//! Gives each feature an index, which is that of its embedding.

/// A table of features with this many dimensions. Tables lie one after another.
#[derive(Clone, Copy)]
pub(crate) struct FeatureTable<const DIMENSIONS: usize> {
    first: usize,
    sizes: [usize; DIMENSIONS],
}

impl FeatureTable<1> {
    pub const START: Self = Self { first: 0, sizes: [0] };
}

impl<const DIMENSIONS: usize> FeatureTable<DIMENSIONS> {
    pub const fn then<const NEXT: usize>(self, sizes: [usize; NEXT]) -> FeatureTable<NEXT> {
        FeatureTable { first: self.end(), sizes }
    }

    pub const fn end(self) -> usize {
        let (mut count, mut dimension) = (1, 0);
        while dimension < DIMENSIONS {
            (count, dimension) = (count * self.sizes[dimension], dimension + 1);
        }
        self.first + count
    }

    /// A number that is too great counts as the greatest.
    #[inline(always)]
    pub fn at(self, numbers: [usize; DIMENSIONS]) -> usize {
        let place =
            |feature, at: usize| feature * self.sizes[at] + numbers[at].min(self.sizes[at] - 1);
        self.first + (0..DIMENSIONS).fold(0, place)
    }
}
