//! Random patterns.

use super::canvas::Canvas;
use super::{Pattern, PatternError, Rect, World};
use crate::bits;
use crate::split_mix::SplitMix;

impl Pattern {
    /// A rectangle of cells, each alive with the chance `density`, which is rounded to a multiple of
    /// 2^-32. The same seed and size give the same soup on any machine.
    ///
    /// ```
    /// use quandary::life::{Pattern, Rect, World};
    ///
    /// let soup = Pattern::soup(World::default(), Rect::new(0, 0, 100, 100), 0.3, 1)?;
    /// assert!((2800.0..3200.0).contains(&soup.population().to_f64()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the rectangle does not fit the grid, or has more than 2^30 cells.
    pub fn soup(world: World, area: Rect, density: f64, seed: u64) -> Result<Self, PatternError> {
        if !world.topology.extent().covers(area) {
            return Err(PatternError::OutsideGrid);
        } else if area.width().max(16).saturating_mul(area.height().max(16)) > 1 << 30 {
            return Err(PatternError::TooLarge);
        }
        let (mut canvas, mut random) = (Canvas::default(), SplitMix(seed));
        let chance = (density.clamp(0.0, 1.0) * 2_f64.powi(32)).round() as u64;
        for y in area.top..area.bottom {
            for x in (area.left..area.right).step_by(64) {
                // Each binary digit of the chance, the last first, takes the odds halfway to 1 or to 0.
                let digits = (chance.trailing_zeros()..32).map(|digit| chance >> digit & 1 == 1);
                let word = digits.fold(bits::lowest(64 * (chance >> 32) as usize), |word, up| {
                    if up { word | random.next() } else { word & random.next() }
                });
                canvas.add_bits(x, y, word & bits::lowest((area.right - x).min(64) as usize))?;
            }
        }
        Ok(Self { cells: canvas.finish(), world, ..Self::default() })
    }
}
