//! Tables of White's pieces against a lone king, against a naive solver and published figures.

use crate::{
    scenes::alphabet,
    support::movements,
    tablebase::{assert_follows, placed},
};
use amazon_chess::{tablebase::*, *};
use quickcheck::Gen;

fn made(pieces: &[Movement]) -> (Tablebase, Ending) {
    let letters = pieces.iter().map(|&piece| alphabet().letter(Piece::Officer(piece)).unwrap());
    let ending = Ending::parse(&format!("K{}K", String::from_iter(letters)), &alphabet()).unwrap();
    let mut tables = Tablebase::new();
    tables.generate(ending).unwrap();
    (tables, ending)
}

/// Solves a three-man ending a position at a time: by side, king, piece and black king, the plies
/// to mate.
fn solve_naively(piece: Movement) -> Vec<Option<u16>> {
    let index = |side: Side, [king, at, black]: [Square; 3]| {
        ((side as usize * 64 + king.index()) * 64 + at.index()) * 64 + black.index()
    };
    let steps = Square::ALL.map(|from| reference::attacks(Movement::KING, from, Bitboard::EMPTY));
    let mut statuses = vec![None; 1 << 19];
    let mut open = Vec::new();
    for (king, at) in KingAndAmazon::all().map(|pair| (pair.king(), pair.amazon())) {
        let army = Army::new(king).with_piece(piece, at).unwrap();
        for black in Square::ALL {
            let status = reference::status(&army, black);
            statuses[index(Side::Black, [king, at, black])] = status;
            statuses[index(Side::White, [king, at, black])] =
                status.filter(|status| matches!(status, Status::Safe | Status::Stalemate));
            open.push([king, at, black]);
        }
    }

    let mut plies: Vec<_> =
        statuses.iter().map(|&status| (status == Some(Status::Checkmate)).then_some(0)).collect();
    let moves_of = |side, men @ [king, at, black]: [Square; 3]| {
        statuses[index(side, men)]?;
        let mut after = Vec::new();
        if side == Side::White {
            after.extend(steps[king.index()].into_iter().map(|to| [to, at, black]));
            after.extend(
                reference::attacks(piece, at, Bitboard::from_iter(men))
                    .into_iter()
                    .map(|to| [king, to, black]),
            );
        } else if steps[black.index()].contains(at) && !steps[king.index()].contains(at) {
            return None; // Black takes the piece, and draws.
        } else {
            after.extend(steps[black.index()].into_iter().map(|to| [king, at, to]));
        }
        let after: Vec<_> = after
            .into_iter()
            .map(|men| index(!side, men))
            .filter(|&i| statuses[i].is_some())
            .collect();
        (!after.is_empty()).then_some((index(side, men), after))
    };
    let [mut white, mut black] = [Side::White, Side::Black]
        .map(|side| Vec::from_iter(open.iter().filter_map(|&men| moves_of(side, men))));

    for ply in 1.. {
        let undecided = if ply % 2 == 1 { &mut white } else { &mut black };
        let before = undecided.len();
        undecided.retain(|(i, after)| {
            let won = if ply % 2 == 1 {
                after.iter().any(|&next| plies[next].is_some())
            } else {
                after.iter().all(|&next| plies[next].is_some())
            };
            plies[*i] = won.then_some(ply);
            !won
        });
        if undecided.len() == before {
            break;
        }
    }
    plies
}

#[test]
#[ignore = "slow"]
fn all_fifteen_three_man_tables_match_a_naive_solver() {
    for piece in movements() {
        let (table, expected) = (made(&[piece]).0, solve_naively(piece));
        assert!(table.bytes() <= 1 << 20);
        for (i, expected) in expected.chunks(64).enumerate() {
            let (side, king, at) = (
                [Side::White, Side::Black][i >> 12],
                Square::ALL[i / 64 % 64],
                Square::ALL[i % 64],
            );
            let Ok(army) = Army::new(king).with_piece(piece, at) else { continue };
            let got = table
                .king_squares(&Setup::from(army).with_turn(side), Side::Black, &Variant::CHESS)
                .unwrap()
                .map(|value| value.and_then(Value::plies));
            assert_eq!(got, expected, "{piece:?} {army} {side}");
        }
    }
}

/// The figures are those of OEIS A225551 to A225557.
#[test]
fn the_longest_mates_are_the_published_ones() {
    use Movement as M;
    let endings: [&[M]; 7] = [
        &[M::AMAZON],
        &[M::QUEEN],
        &[M::CHANCELLOR],
        &[M::ROOK],
        &[M::ARCHBISHOP],
        &[M::BISHOP, M::KNIGHT],
        &[M::BISHOP; 2],
    ];
    let longest = endings.map(|pieces| {
        let (tables, ending) = made(pieces);
        let board = tables.longest(ending, Side::White).unwrap().unwrap();
        tables.probe(&board).unwrap().plies().unwrap().div_ceil(2)
    });
    assert_eq!(longest, [4, 10, 11, 16, 17, 33, 19]);
}

/// The figures are those of the Gaviota tablebases.
#[test]
fn a_capture_may_lose_all_the_same() {
    let (tables, ending) = made(&[Movement::ROOK; 2]);
    let histogram = tables.histogram(ending, Side::Black).unwrap();
    let ends = [histogram[1], histogram[histogram.len() - 1]];
    assert_eq!(
        ends.map(|(value, count)| (value.plies(), count)),
        [(Some(0), 72_392), (Some(32), 7_080)]
    );
    let board = tables.longest(ending, Side::Black).unwrap().unwrap();
    let line = tables.line(&board).unwrap();
    assert!(line.len() == 32 && board.captured(line[0]).is_some());
}

#[test]
#[ignore = "slow"]
fn in_every_four_man_ending_each_value_follows_from_its_successors() {
    let random = &mut Gen::from_size_and_seed(1, 1);
    for (i, first) in movements().enumerate() {
        for second in movements().skip(i) {
            let (tables, ending) = made(&[first, second]);
            assert!(tables.bytes() <= 40 << 20);
            let boards = (0..).filter_map(|i| {
                let squares = [(); 4].map(|()| *random.choose(&Square::ALL).unwrap());
                placed(ending, &squares, Side::ALL[i % 2], &Variant::CHESS)
            });
            boards.take(200).for_each(|board| assert_follows(&tables, &board));
        }
    }
}

#[test]
fn a_probe_allocates_nothing() {
    let (tables, board) = (made(&[Movement::AMAZON]).0, "8/8/8/4k3/8/8/8/KA6 w".parse().unwrap());
    let probe = || assert_eq!(tables.probe(&board).map(Value::plies), Ok(Some(7)));
    assert_eq!(allocation_counter::measure(probe).count_total, 0);
}
