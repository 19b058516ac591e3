//! The optimiser for all the networks: Adam with decoupled weight decay (AdamW), and no bias correction.

/// The weight of each new gradient in the running mean: 1 - β₁.
const MEAN_RATE: f32 = 0.1;
/// Keeps the averages out of the slow subnormal range.
const TINY: f32 = 1e-20;

#[derive(Clone, Copy)]
pub(super) struct Adam {
    /// The weight of each new gradient in the running mean square: 1 - β₂.
    pub square_rate: f32,
    /// A large one makes a rare feature move slowly.
    pub epsilon: f32,
    pub decay: f32,
}

/// The running averages of one weight's gradient.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments {
    pub mean: f32,
    pub square: f32,
}

impl Adam {
    #[inline(always)]
    pub fn step(self, weight: &mut f32, moments: &mut Moments, gradient: f32, rate: f32) {
        let Moments { mean, square } = moments;
        *mean += MEAN_RATE * (gradient - *mean) + TINY;
        *square += self.square_rate * (gradient * gradient - *square) + TINY;
        *weight -= rate * (*mean / (square.sqrt() + self.epsilon) + self.decay * *weight);
    }
}

#[test]
fn it_finds_the_minimum_of_a_parabola() {
    let adam = Adam { square_rate: 0.01, epsilon: 1e-3, decay: 0.0 };
    let (mut weight, mut moments) = (0.0, Moments::default());
    for _ in 0..2000 {
        let gradient = 2.0 * (weight - 3.0);
        adam.step(&mut weight, &mut moments, gradient, 0.01);
    }
    assert!((weight - 3.0).abs() < 0.01, "{weight}");
}
