//! The choice of vector instructions, made at run time.
//!
//! A kernel is written once, generic over [`fearless_simd::Simd`], and compiled for each level.

#[cfg(any(feature = "life", feature = "sudoku"))]
pub(crate) mod gate;

use crate::ParseError;
use fearless_simd::Level;
use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

/// A set of vector instructions. Results are the same at every level; only speed differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VectorLevel {
    /// Portable code, for any processor.
    Scalar,
    /// 128-bit vectors on 64-bit Arm.
    Neon,
    /// 256-bit vectors on x86.
    Avx2,
    /// 512-bit vectors on x86, from Ice Lake and Zen 4.
    Avx512,
    /// 128-bit vectors in WebAssembly, if it was built with the target feature `simd128`. It ranks below the others.
    Simd128,
}

impl Ord for VectorLevel {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |level| Self::ALL.iter().position(|it| it == level);
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for VectorLevel {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl VectorLevel {
    const ALL: [Self; 5] = [Self::Scalar, Self::Simd128, Self::Neon, Self::Avx2, Self::Avx512];

    /// The levels that this processor can run, lowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|level| level.token().is_some())
    }

    /// The level that engines use unless told otherwise: the highest available that is not above
    /// the one named in the environment variable `QUANDARY_SIMD`.
    pub fn current() -> Self {
        static CURRENT: OnceLock<VectorLevel> = OnceLock::new();
        *CURRENT.get_or_init(|| {
            let cap = std::env::var("QUANDARY_SIMD").ok().and_then(|name| name.parse().ok());
            cap.unwrap_or(Self::Avx512).or_lower()
        })
    }

    fn or_lower(self) -> Self {
        Self::available().filter(|&level| level <= self).max().unwrap_or(Self::Scalar)
    }

    /// Proof that the processor has this level, or else the highest below it.
    pub(crate) fn proof(self) -> Level {
        self.token().or_else(|| self.or_lower().token()).unwrap_or(Level::fallback())
    }

    fn token(self) -> Option<Level> {
        match self {
            Self::Scalar => Some(Level::fallback()),
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => Some(Level::new()),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => Level::new().as_neon().map(Level::Neon),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Level::new().as_avx2().map(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Level::new().as_avx512().map(Level::Avx512),
            _ => None,
        }
    }
}

/// Evaluates `$body` with `$simd` bound to the token of a [`VectorLevel::proof`], compiled with that level's
/// instructions. Everything that the body calls must be `#[inline(always)]` to share them.
/// Portable code may be given a body of its own, after `else`.
macro_rules! with_simd {
    ($level:expr, $simd:ident => $body:expr) => {
        with_simd!($level, $simd => $body, else $body)
    };
    ($level:expr, $simd:ident => $body:expr, else $portable:expr) => {
        match $level {
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx512($simd) => with_simd!(@inside $simd, $body),
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx2($simd) => with_simd!(@inside $simd, $body),
            #[cfg(target_arch = "aarch64")]
            fearless_simd::Level::Neon($simd) => with_simd!(@inside $simd, $body),
            #[cfg(target_feature = "simd128")]
            fearless_simd::Level::WasmSimd128($simd) => $crate::vector::apart(#[inline(always)] || $body),
            _ => {
                let $simd = fearless_simd::Fallback::new();
                with_simd!(@inside $simd, $portable)
            }
        }
    };
    // Each level gets a function of its own: without optimisation, a kernel's frame is up to 800 kB.
    (@inside $simd:ident, $body:expr) => {
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
    };
}
pub(crate) use with_simd;

/// A browser optimises a function only between calls of it, so a kernel must not be inlined into a long loop.
#[cfg(target_feature = "simd128")]
#[inline(never)]
pub(crate) fn apart<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}

impl fmt::Display for VectorLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Scalar => "scalar",
            Self::Simd128 => "simd128",
            Self::Neon => "neon",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        })
    }
}

impl FromStr for VectorLevel {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let named = |level: &Self| level.to_string().eq_ignore_ascii_case(name.trim());
        Self::ALL.into_iter().find(named).ok_or_else(|| {
            ParseError::new(format!("expected avx512, avx2, neon or scalar, found `{name}`"))
        })
    }
}
