//! The networks' arithmetic, written so that the compiler vectorises it.

/// At these sizes `array::from_fn` and iterators are often not inlined, and then not vectorised.
#[inline(always)]
#[expect(clippy::needless_range_loop)]
pub(crate) fn vector<T: Copy + Default, const N: usize>(of_unit: impl Fn(usize) -> T) -> [T; N] {
    let mut vector = [T::default(); N];
    for unit in 0..N {
        vector[unit] = of_unit(unit);
    }
    vector
}

/// ReLU. Unlike `max`, this is one instruction.
#[inline(always)]
pub(crate) fn relu(sum: f32) -> f32 {
    if sum > 0.0 { sum } else { 0.0 }
}

#[inline(always)]
pub(crate) fn add_scaled<const N: usize>(sum: &mut [f32; N], row: &[f32; N], factor: f32) {
    *sum = vector(|unit| sum[unit] + factor * row[unit]);
}

/// By halves, since a single running sum can't be vectorised. `N` is a power of two.
#[inline(always)]
pub(crate) fn total<const N: usize>(mut terms: [f32; N]) -> f32 {
    let mut half = N / 2;
    while half > 0 {
        for unit in 0..half {
            terms[unit] += terms[unit + half];
        }
        half /= 2;
    }
    terms[0]
}

#[inline(always)]
pub(crate) fn dot<const N: usize>(first: &[f32; N], second: &[f32; N]) -> f32 {
    total::<N>(vector(|unit| first[unit] * second[unit]))
}

/// Turns logits into probabilities.
#[inline]
pub(crate) fn softmax<T>(items: &mut [T], logit: impl Fn(&mut T) -> &mut f32) {
    let top = items.iter_mut().map(|item| *logit(item)).fold(f32::MIN, f32::max);
    items.iter_mut().map(&logit).for_each(|logit| *logit = (*logit - top).exp());
    let total: f32 = items.iter_mut().map(|item| *logit(item)).sum();
    items.iter_mut().for_each(|item| *logit(item) /= total);
}
