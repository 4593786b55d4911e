use amazon_chess::backend::{self, Backend, LengthMismatch};
use amazon_chess::bench::{Inputs, Lab, Workload};
use amazon_chess::{Bitboard, Square, attacks};
use std::time::Duration;

/// A backend with one of three faults.
struct Faulty(&'static str);

impl Backend for Faulty {
    fn name(&self) -> &'static str {
        self.0
    }

    fn table_bytes(&self) -> usize {
        0
    }

    fn rook_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        match self.0 {
            "rook-is-a-queen" => attacks::queen_attacks(square, occupied),
            "blind" => attacks::rook_attacks(square, Bitboard::EMPTY),
            _ => attacks::rook_attacks(square, occupied),
        }
    }

    fn bishop_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::bishop_attacks(square, occupied)
    }

    fn batch_amazon_attacks(
        &self,
        squares: &[Square],
        occupied: &[Bitboard],
        out: &mut [Bitboard],
    ) -> Result<(), LengthMismatch> {
        if self.0 == "idle-batch" {
            Ok(())
        } else {
            amazon_chess::batch::amazon_attacks(squares, occupied, out)
        }
    }
}

#[test]
fn a_wrong_backend_is_never_timed() {
    for name in ["rook-is-a-queen", "blind", "idle-batch"] {
        let mut lab = Lab::new();
        lab.retain(|_| false);
        lab.add(Faulty(name));
        assert_eq!(
            lab.race(Workload::Independent, &mut Inputs::dense(1), Duration::ZERO)
                .unwrap_err()
                .backend,
            name
        );
    }
}

#[test]
fn every_backend_is_timed_or_listed_as_unable_to_run() {
    let mut lab = Lab::new();
    let race = lab.race(Workload::Batch, &mut Inputs::sparse(1), Duration::ZERO).unwrap();
    assert_eq!(race.timings.len() + lab.unsupported().len(), backend::all().len());
    assert!(race.timings.is_sorted_by_key(|timing| timing.nanoseconds));
    let defaults: Vec<_> =
        race.timings.iter().filter(|timing| timing.is_default).map(|timing| timing.ratio).collect();
    assert_eq!(defaults, [1.0]);
}

#[test]
fn boards_without_pieces_give_no_inputs() {
    assert!(
        Inputs::from_boards(1, &[]).is_none()
            && Inputs::from_boards(1, &[Bitboard::EMPTY]).is_none()
    );
    assert!(Inputs::from_boards(1, &[Bitboard::EMPTY, Bitboard(1)]).is_some());
}
