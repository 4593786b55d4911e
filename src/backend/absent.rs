//! The x86-64 backends on other targets, so that portable code can name them. None can be made.

use super::{Backend, Unsupported};
use crate::types::{Bitboard, Square};
use core::convert::Infallible;

macro_rules! absent {
    ($Name:ident, $reason:ident) => {
        /// An x86-64 backend, which cannot be made on this target.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $Name(Infallible);

        impl $Name {
            /// Refuses.
            ///
            /// # Errors
            /// Always, on this target.
            pub fn new() -> Result<Self, Unsupported> {
                Err(Unsupported::$reason)
            }
        }

        impl Backend for $Name {
            fn name(&self) -> &'static str {
                match self.0 {}
            }

            fn table_bytes(&self) -> usize {
                match self.0 {}
            }

            fn rook_attacks(&self, _: Square, _: Bitboard) -> Bitboard {
                match self.0 {}
            }

            fn bishop_attacks(&self, _: Square, _: Bitboard) -> Bitboard {
                match self.0 {}
            }
        }
    };
}

absent!(RayScanAvx2, RAY_SCAN_AVX2);
absent!(RayScanAvx512, RAY_SCAN_AVX512);
absent!(HyperbolaAvx2, HYPERBOLA_AVX2);
#[cfg(feature = "lookup-tables")]
absent!(Pext, PEXT);
