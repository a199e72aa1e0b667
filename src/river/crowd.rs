//! A group of travellers as one number, so that a crossing is an addition and a subtraction.
//!
//! Each kind has a field wide enough for its count. A field of more than one bit has a spare bit
//! above it, which catches a borrow and so shows whether one group contains another:
//!
//! ```text
//! [ spare | cannibals: 2 bits | spare | missionaries: 2 bits | dog: 1 bit ]
//! ```

use super::puzzle::{Kind, KindId};

pub(super) type Crowd = u128;

#[derive(Clone, Debug, Default)]
pub(super) struct Fields {
    /// Each kind's first bit, and the mask of its field once shifted down.
    kinds: Vec<(u32, u32)>,
    pub(super) width: u32,
    pub(super) everyone: Crowd,
    singles: Crowd,
    spares: Crowd,
}

impl Fields {
    /// The fields, if they fit in this many bits.
    pub(super) fn new<T>(kinds: &[Kind<T>], most_bits: u32) -> Option<Self> {
        let mut fields = Self::default();
        for kind in kinds {
            let (start, bits) = (fields.width, kind.count.max(1).ilog2() + 1);
            fields.width =
                Some(start + bits + u32::from(bits > 1)).filter(|&width| width <= most_bits)?;
            fields.kinds.push((start, u32::MAX >> (32 - bits)));
            fields.everyone |= Crowd::from(kind.count) << start;
            match bits {
                1 => fields.singles |= 1 << start,
                _ => fields.spares |= 1 << (start + bits),
            }
        }
        Some(fields)
    }

    #[inline]
    pub(super) fn one(&self, kind: KindId) -> Crowd {
        1 << self.kinds[kind].0
    }

    #[inline]
    pub(super) fn count(&self, crowd: Crowd, kind: KindId) -> u32 {
        let (start, mask) = self.kinds[kind];
        (crowd >> start) as u32 & mask
    }

    #[inline]
    pub(super) fn contains(&self, crowd: Crowd, part: Crowd) -> bool {
        part & !crowd & self.singles == 0
            && ((crowd | self.spares) - part) & self.spares == self.spares
    }
}
