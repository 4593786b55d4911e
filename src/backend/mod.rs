//! Methods of computing sliding attacks, behind one trait.
//!
//! [`RayScan`] is the default, which the functions of [`attacks`](crate::attacks) use. Holding a
//! backend proves that the CPU can run it, so every method is safe to call.
//!
//! ```
//! use amazon_chess::backend::{Backend, RayScan, RayScanAvx2};
//! use amazon_chess::{Bitboard, Square};
//!
//! println!("this CPU runs {}", RayScan::detect().name());
//! match RayScanAvx2::new() {
//!     Ok(scan) => assert_eq!(scan.rook_attacks(Square::A1, Bitboard::EMPTY).count(), 14),
//!     Err(reason) => println!("{reason}"),
//! }
//! ```

mod error;
mod hyperbola;
mod hyperbola_avx2;
mod interface;
mod kogge_stone;
#[cfg(feature = "lookup-tables")]
mod magic;
#[cfg(feature = "lookup-tables")]
mod pext;
pub(crate) mod ray_scan;

pub use error::{LengthMismatch, Unsupported};
pub use hyperbola::Hyperbola;
pub use hyperbola_avx2::HyperbolaAvx2;
pub use interface::{Backend, Job};
pub use kogge_stone::KoggeStone;
#[cfg(feature = "lookup-tables")]
pub use magic::Magic;
#[cfg(feature = "lookup-tables")]
pub use pext::Pext;
pub use ray_scan::{
    RayScan, RayScanAvx2, RayScanAvx512, RayScanNeon, RayScanScalar, RayScanSimd128,
};

/// Runs `$body` once for each built-in backend, with `$made` bound to a `Result` of its own type.
#[cfg(feature = "alloc")]
macro_rules! each_backend {
    ($made:ident => $body:expr) => {{
        use $crate::backend::*;
        each_backend!(@ $made => $body; Ok(RayScanScalar), RayScanAvx2::new(), RayScanAvx512::new());
        each_backend!(@ $made => $body; RayScanNeon::new(), RayScanSimd128::new());
        each_backend!(@ $made => $body; Ok(Hyperbola), HyperbolaAvx2::new(), Ok(KoggeStone));
        #[cfg(feature = "lookup-tables")]
        each_backend!(@ $made => $body; Ok(Magic), Pext::new());
    }};
    (@ $made:ident => $body:expr; $($backend:expr),*) => {$({
        let $made: Result<_, Unsupported> = $backend;
        $body;
    })*};
}

#[cfg(feature = "std")]
pub(crate) use each_backend;

/// Every built-in backend, or the reason why this CPU cannot run it.
#[cfg(feature = "alloc")]
pub fn all() -> alloc::vec::Vec<Result<alloc::boxed::Box<dyn Backend>, Unsupported>> {
    let mut list = alloc::vec::Vec::new();
    each_backend!(made => list.push(made.map(|backend| alloc::boxed::Box::new(backend) as _)));
    list
}
