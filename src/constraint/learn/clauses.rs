//! The clauses of three or more bits, one after another in one array.
//!
//! ```text
//! [ length | resume | kind and glue | activity | bit bit bit … ] [ length | …
//!                                                 └─┬─┘
//!                                                watched
//! ```
//!
//! `resume` is where the last search for a bit to watch ended. Starting the next one there keeps a long
//! clause from being scanned again and again (Gent, 2013).

use crate::constraint::network::Bit;

/// Where a clause starts in the array.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Place(u32);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Given,
    Learnt {
        glue: u32,
    },
    /// Not watched, and kept only while it is the reason for a bit.
    Passing,
}

const LENGTH: usize = 0;
const RESUME: usize = 1;
const KIND: usize = 2;
const ACTIVITY: usize = 3;
const HEADER: usize = 4;

#[derive(Default)]
pub(super) struct Clauses {
    words: Vec<Bit>,
    /// How many of the words are in passing clauses.
    passing: usize,
}

impl Clauses {
    pub fn push(&mut self, bits: &[Bit], kind: Kind, activity: f32) -> Place {
        let place = Place(self.words.len() as u32);
        self.words.extend([bits.len() as u32, 2, 0, activity.to_bits()].map(Bit));
        self.words.extend_from_slice(bits);
        self.set_kind(place, kind);
        place
    }

    #[inline]
    fn field(&self, place: Place, field: usize) -> u32 {
        self.words[place.0 as usize + field].0
    }

    #[inline]
    pub fn bits(&self, place: Place) -> &[Bit] {
        &self.words[place.0 as usize + HEADER..][..self.field(place, LENGTH) as usize]
    }

    /// The bits, and where to resume among them.
    #[inline]
    pub fn open(&mut self, place: Place) -> (&mut [Bit], &mut u32) {
        let (header, rest) = self.words[place.0 as usize..].split_at_mut(HEADER);
        (&mut rest[..header[LENGTH].0 as usize], &mut header[RESUME].0)
    }

    #[inline]
    pub fn kind(&self, place: Place) -> Kind {
        match self.field(place, KIND) {
            0 => Kind::Given,
            u32::MAX => Kind::Passing,
            glue => Kind::Learnt { glue },
        }
    }

    pub fn set_kind(&mut self, place: Place, kind: Kind) {
        self.words[place.0 as usize + KIND].0 = match kind {
            Kind::Given => 0,
            Kind::Learnt { glue } => glue.max(1),
            Kind::Passing => {
                self.passing += HEADER + self.bits(place).len();
                u32::MAX
            }
        };
    }

    #[inline]
    pub fn activity(&self, place: Place) -> f32 {
        f32::from_bits(self.field(place, ACTIVITY))
    }

    #[inline]
    pub fn set_activity(&mut self, place: Place, activity: f32) {
        self.words[place.0 as usize + ACTIVITY].0 = activity.to_bits();
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        let at = |start: usize| (start < self.words.len()).then_some(Place(start as u32));
        std::iter::successors(at(0), move |&place| {
            at(place.0 as usize + HEADER + self.bits(place).len())
        })
    }

    pub fn words(&self) -> usize {
        self.words.len()
    }

    pub fn is_mostly_waste(&self) -> bool {
        self.passing > (self.words.len() / 2).max(1 << 18)
    }
}
