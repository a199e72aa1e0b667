//! Any function of three words in one instruction, where there is such an instruction.
//!
//! AVX-512 has one, but the compiler finds it only for the simplest expressions. [`gate!`] takes an
//! ordinary expression, works out its truth table, and uses whichever of the two suits the level.

use fearless_simd::prelude::*;

/// `gate!(a, b, c => a & b | c)`, for three vectors of one type.
macro_rules! gate {
    ($a:ident, $b:ident, $c:ident => $logic:expr) => {{
        const TABLE: i32 = {
            let ($a, $b, $c) = (0b1111_0000_u8, 0b1100_1100_u8, 0b1010_1010_u8);
            $logic as i32
        };
        match $crate::vector::gate::by_table::<TABLE, _, _>([$a, $b, $c]) {
            Some(result) => result,
            None => $logic,
        }
    }};
}
pub(crate) use gate;

/// The two bits of the sum of three, for each position: ones, then twos.
#[cfg(feature = "life")]
#[inline(always)]
pub(crate) fn add_three<S: Simd, V: SimdInt<S>>(a: V, b: V, c: V) -> [V; 2] {
    const ODD: i32 = 0b1001_0110;
    const MOST: i32 = 0b1110_1000;
    // With two separate gates, the compiler would work out `a ^ b` twice.
    let half = a ^ b;
    [
        by_table::<ODD, _, _>([a, b, c]).unwrap_or(half ^ c),
        by_table::<MOST, _, _>([a, b, c]).unwrap_or(a & b | half & c),
    ]
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(crate) fn by_table<const TABLE: i32, S: Simd, V: SimdInt<S>>(_: [V; 3]) -> Option<V> {
    None
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn by_table<const TABLE: i32, S: Simd, V: SimdInt<S>>([a, b, c]: [V; 3]) -> Option<V> {
    use fearless_simd::{Level, kernel, u8x32, u8x64};
    use std::arch::x86_64::{
        __m256i, __m512i, _mm256_ternarylogic_epi32, _mm512_ternarylogic_epi32,
    };
    kernel!(
        #[inline(always)]
        fn wide<const TABLE: i32>(token: Avx512, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
            _mm512_ternarylogic_epi32::<TABLE>(a, b, c)
        }
    );
    kernel!(
        #[inline(always)]
        fn narrow<const TABLE: i32>(token: Avx512, a: __m256i, b: __m256i, c: __m256i) -> __m256i {
            _mm256_ternarylogic_epi32::<TABLE>(a, b, c)
        }
    );
    let Level::Avx512(token) = a.token().level() else { return None };
    macro_rules! through {
        ($bytes:ident, $function:ident) => {{
            let result = $function::<TABLE>(
                token,
                $bytes::from_slice(token, a.to_bytes().as_slice()).into(),
                $bytes::from_slice(token, b.to_bytes().as_slice()).into(),
                $bytes::from_slice(token, c.to_bytes().as_slice()).into(),
            );
            Some(V::from_bytes(V::ByteVector::from_slice(
                a.token(),
                $bytes::simd_from(token, result).as_slice(),
            )))
        }};
    }
    match V::ByteVector::LEN {
        64 => through!(u8x64, wide),
        32 => through!(u8x32, narrow),
        _ => None,
    }
}
