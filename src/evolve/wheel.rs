//! Roulette wheels.

use super::Random;

/// The running total of each member's share.
#[derive(Debug, Default)]
pub(super) struct Wheel(Vec<f64>);

impl Wheel {
    fn set(&mut self, shares: impl Iterator<Item = f64>) {
        let mut total = 0.0;
        self.0.clear();
        self.0.extend(shares.map(|share| {
            total += share;
            total
        }));
    }

    /// Shares in proportion to fitness or, if `is_mirrored`, to its reflection between the lowest and the
    /// highest. NaN gets the share `of_nan`, where 1 is that of the most favoured.
    pub(super) fn set_by_fitness(
        &mut self,
        fitnesses: impl Iterator<Item = f64> + Clone,
        is_mirrored: bool,
        of_nan: f64,
    ) {
        let finite = fitnesses.clone().filter(|fitness| fitness.is_finite());
        let (low, high) = finite.fold((f64::MAX, f64::MIN), |(low, high), fitness| {
            (if fitness < low { fitness } else { low }, if fitness > high { fitness } else { high })
        });
        // Scaled to within ±1, so that no sum overflows.
        let scale = 1.0 / low.abs().max(high.abs()).max(1e-300);
        let (low, high) = (low.min(high) * scale, high * scale);
        let floor = low.min(0.0);
        self.set(fitnesses.map(|fitness| {
            let fitness = (fitness * scale).clamp(low, high);
            match fitness.is_nan() {
                true => of_nan * (high - floor).max(1e-9),
                // A tiny amount is added to each share, so that shares that are all 0 become equal chances.
                false => (if is_mirrored { high - fitness + low } else { fitness }) - floor + 1e-12,
            }
        }));
    }

    /// Shares of 1 for the lowest merit, 2 for the next, and so on. Equals share their ranks.
    pub(super) fn set_by_rank(&mut self, merits: &[f64]) {
        let mut sorted = merits.to_vec();
        sorted.sort_unstable_by(f64::total_cmp);
        let rank = |merit: &f64| {
            sorted.partition_point(|other| other < merit)
                + sorted.partition_point(|other| other <= merit)
                + 1
        };
        self.set(merits.iter().map(|merit| rank(merit) as f64));
    }

    #[inline]
    pub(super) fn spin(&self, random: &mut Random) -> usize {
        match self.0.last() {
            Some(&total) if total > 0.0 => {
                let ball = random.fraction() * total;
                self.0.partition_point(|&sum| sum <= ball).min(self.0.len() - 1)
            }
            _ => random.below(self.0.len()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn lands(wheel: &Wheel, percents: &[f64]) {
        let (mut counts, random) = (vec![0.0_f64; percents.len()], &mut Random::new(1));
        (0..100_000).for_each(|_| counts[wheel.spin(random)] += 0.001);
        assert!(
            counts.iter().zip(percents).all(|(count, percent)| (count - percent).abs() < 1.0),
            "{counts:?}"
        );
    }

    fn wheel(fitnesses: &[f64], is_mirrored: bool) -> Wheel {
        let mut wheel = Wheel::default();
        wheel.set_by_fitness(fitnesses.iter().copied(), is_mirrored, 0.0);
        wheel
    }

    #[test]
    fn shares_follow_fitness_and_are_mirrored_when_minimising() {
        lands(&wheel(&[1.0, 2.0, 7.0], false), &[10.0, 20.0, 70.0]);
        lands(&wheel(&[1.0, 2.0, 7.0], true), &[50.0, 42.9, 7.1]);
    }

    #[test]
    fn negative_zero_equal_and_unreal_fitnesses_make_sound_wheels() {
        lands(&wheel(&[-5.0, -4.0, -2.0], false), &[0.0, 25.0, 75.0]);
        lands(&wheel(&[-5.0, -4.0, -2.0], true), &[60.0, 40.0, 0.0]);
        for (equal, is_mirrored) in
            [(0.0, false), (0.0, true), (-3.0, false), (f64::NAN, true), (f64::INFINITY, false)]
        {
            lands(&wheel(&[equal; 2], is_mirrored), &[50.0, 50.0]);
        }
        lands(&wheel(&[f64::NAN, 0.0], false), &[0.0, 100.0]);
        lands(
            &wheel(&[f64::MAX, f64::MAX, f64::MIN, f64::NEG_INFINITY], false),
            &[50.0, 50.0, 0.0, 0.0],
        );
    }

    #[test]
    fn ranks_ignore_distances_and_equals_share_them() {
        let mut wheel = Wheel::default();
        wheel.set_by_rank(&[1e9, 5.0, 5.0, f64::NEG_INFINITY]);
        lands(&wheel, &[40.0, 25.0, 25.0, 10.0]);
    }
}
