use crate::support::{check, movement, movements, square};
use amazon_chess::{
    mate::{MateError, Material, Outcome, Table},
    *,
};
use quickcheck::TestResult;
use std::sync::LazyLock;

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

/// The position, if the reference finds it legal.
fn legal(
    king: Square,
    pieces: &[(Movement, Square)],
    black: Square,
    side: Side,
) -> Option<Position> {
    let army = pieces
        .iter()
        .try_fold(Army::new(king), |army, &(movement, at)| army.with_piece(movement, at))
        .ok()?;
    let in_check = matches!(reference::status(&army, black)?, Status::Check | Status::Checkmate);
    (side == Side::Black || !in_check).then(|| Position::new(army, black, side).unwrap())
}

fn officers(army: &Army) -> Vec<(Movement, Square)> {
    let officer = |at| {
        if let Piece::Officer(movement) = army.piece_at(at)? { Some((movement, at)) } else { None }
    };
    army.occupied().into_iter().filter_map(officer).collect()
}

/// The position after each legal move, by the reference alone.
fn successors(position: &Position) -> Vec<Position> {
    let (army, black) = (position.army(), position.black_king().unwrap());
    let (king, pieces, occupied) =
        (army.king(), officers(army), army.occupied() | black.bitboard());
    let moves = |movement, from| reference::attacks(movement, from, occupied).into_iter();
    if position.side() == Side::Black {
        let step = |to| {
            legal(
                king,
                &Vec::from_iter(pieces.iter().copied().filter(|&(_, at)| at != to)),
                to,
                Side::White,
            )
        };
        return moves(Movement::KING, black).filter_map(step).collect();
    }
    let mut all: Vec<_> = moves(Movement::KING, king)
        .filter_map(|to| legal(to, &pieces, black, Side::Black))
        .collect();
    for (i, &(movement, from)) in pieces.iter().enumerate() {
        all.extend(moves(movement, from).filter_map(|to| {
            let mut moved = pieces.clone();
            moved[i].1 = to;
            legal(king, &moved, black, Side::Black)
        }));
    }
    all
}

/// Solves a three-man ending a position at a time: by side, king, piece and black king, the plies
/// to mate.
fn solve_naively(piece: Movement) -> Vec<Option<u8>> {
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
        let (table, expected) = (Table::generate(&[piece]).unwrap(), solve_naively(piece));
        assert!(table.bytes() <= 1 << 20);
        for (i, expected) in expected.chunks(64).enumerate() {
            let (side, king, at) = (
                [Side::White, Side::Black][i >> 12],
                Square::ALL[i / 64 % 64],
                Square::ALL[i % 64],
            );
            let Ok(army) = Army::new(king).with_piece(piece, at) else { continue };
            let got = table
                .outcomes(&army, side)
                .unwrap()
                .map(|outcome| outcome.and_then(Outcome::plies));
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
        let table = Table::generate(pieces).unwrap();
        table.probe(&table.longest(Side::White).unwrap()).unwrap().moves().unwrap()
    });
    assert_eq!(longest, [4, 10, 11, 16, 17, 33, 19]);
}

/// The figures are those of the Gaviota tablebases.
#[test]
fn a_capture_may_lose_all_the_same() {
    let table = Table::generate(&[Movement::ROOK; 2]).unwrap();
    let histogram = table.histogram(Side::Black);
    assert_eq!(histogram[0], (Outcome::Checkmated, 72_392));
    assert_eq!(
        histogram.iter().rfind(|(outcome, _)| outcome.plies().is_some()),
        Some(&(Outcome::MateIn(32), 7_080))
    );
    let line = table.line(&table.longest(Side::Black).unwrap()).unwrap();
    assert_eq!((line.len(), line[0].after.army().officers().count()), (32, 1));
}

/// The 120 tables together would take 600 MiB, so each is made, tried and dropped in turn.
#[test]
#[ignore = "slow"]
fn in_every_four_man_ending_each_value_follows_from_its_successors() {
    static SMALLER: LazyLock<Vec<Table>> =
        LazyLock::new(|| movements().map(|piece| Table::generate(&[piece]).unwrap()).collect());
    thread_local!(static TABLE: std::cell::RefCell<Option<Table>> = const { std::cell::RefCell::new(None) });

    fn value(table: &Table, position: &Position) -> Outcome {
        let Ok(material) = Material::of(position.army()) else { return Outcome::Draw };
        SMALLER
            .iter()
            .find(|smaller| smaller.material() == material)
            .unwrap_or(table)
            .probe(position)
            .unwrap()
    }

    fn holds(table: &Table, position: &Position) {
        let values: Vec<_> =
            successors(position).iter().map(|after| value(table, after).plies()).collect();
        let plies = match position.side() {
            Side::White => values.iter().flatten().min().copied(),
            Side::Black => values.iter().try_fold(0, |most, &plies| Some(plies?.max(most))),
        };
        let expected = match reference::status(position.army(), position.black_king().unwrap()) {
            Some(Status::Checkmate) => Outcome::Checkmated,
            Some(Status::Stalemate) if position.side() == Side::Black => Outcome::Stalemate,
            _ => plies.map_or(Outcome::Draw, |plies| Outcome::MateIn(plies + 1)),
        };
        assert_eq!(table.probe(position), Ok(expected), "{position}");

        let best = table.best_move(position).unwrap();
        assert_eq!(
            best.map(|best| value(table, &best.after).plies()),
            (!values.is_empty()).then_some(plies)
        );
        let line = table.line(position).unwrap();
        assert_eq!(line.len(), usize::from(expected.plies().unwrap_or(0)));
        let end = line.iter().fold(*position, |before, played| {
            assert!(successors(&before).contains(&played.after), "{before}: {played:?}");
            played.after
        });
        assert_eq!(
            reference::status(end.army(), end.black_king().unwrap()) == Some(Status::Checkmate),
            expected.plies().is_some()
        );
    }

    fn property(squares: (u8, u8, u8, u8), white: bool) -> TestResult {
        TABLE.with_borrow(|table| {
            let table = table.as_ref().unwrap();
            let pieces = Vec::from_iter(
                table
                    .material()
                    .pieces()
                    .iter()
                    .copied()
                    .zip([square(squares.1), square(squares.2)]),
            );
            let side = if white { Side::White } else { Side::Black };
            legal(square(squares.0), &pieces, square(squares.3), side).map_or(
                TestResult::discard(),
                |position| {
                    holds(table, &position);
                    TestResult::passed()
                },
            )
        })
    }

    for (a, b) in (0..15).flat_map(|a| (a..15).map(move |b| (a, b))) {
        let table = Table::generate(&[movement(a), movement(b)]).unwrap();
        assert!(table.bytes() <= 40 << 20);
        TABLE.set(Some(table));
        check(200, property as fn(_, _) -> _);
    }
}

#[test]
fn checkmate_stalemate_and_draw_are_told_apart() {
    let table = Table::generate(&[Movement::QUEEN]).unwrap();
    let outcomes = [
        "k7/1Q6/1K6/8/8/8/8/8",
        "k7/2Q5/1K6/8/8/8/8/8 b",
        "k7/1Q6/8/8/8/8/8/K7",
        "k7/2Q5/1K6/8/8/8/8/8 w",
    ];
    let expected = [Outcome::Checkmated, Outcome::Stalemate, Outcome::Draw, Outcome::MateIn(1)];
    assert_eq!(outcomes.map(|fen| table.probe(&position(fen)).unwrap()), expected);
    assert_eq!(
        table.best_move(&position(outcomes[2])).unwrap().map(|best| best.to),
        Some(Square::B7)
    );
}

#[test]
fn each_bad_request_has_its_error() {
    let generate = |pieces: &[Movement]| Table::generate(pieces).unwrap_err();
    assert_eq!(generate(&[]), MateError::NoPieces);
    assert_eq!(generate(&[Movement::ROOK; 3]), MateError::TooManyPieces(3));
    assert_eq!(
        generate(&[Movement::ROOK, Movement::empty()]),
        MateError::Invalid(Error::NotAPiece(Movement::empty()))
    );

    let table = Table::generate(&[Movement::ROOK]).unwrap();
    let probe = |fen| table.probe(&position(fen)).unwrap_err();
    assert_eq!(probe("k7/8/8/8/8/8/8/R6K w"), MateError::BlackInCheck(Square::A8));
    assert_eq!(probe("8/8/8/8/8/8/8/R6K"), MateError::NoBlackKing);
    assert_eq!(probe("k7/8/8/8/8/8/7P/R6K"), MateError::Pawn(Square::H2));
    assert_eq!(probe("k7/8/8/8/8/8/8/RRR4K"), MateError::TooManyPieces(3));
    assert!(
        probe("k7/8/8/8/8/8/8/NB5K")
            .to_string()
            .starts_with("the position is KBNK and the table is KRK")
    );
    assert!(matches!(probe("k7/8/8/8/8/8/8/1Q5K"), MateError::WrongMaterial { .. }));
}

#[test]
fn a_probe_allocates_nothing() {
    let (table, position) =
        (Table::generate(&[Movement::AMAZON]).unwrap(), position("8/8/8/4k3/8/8/8/KA6 w"));
    assert_eq!(
        allocation_counter::measure(|| assert_eq!(table.probe(&position), Ok(Outcome::MateIn(7))))
            .count_total,
        0
    );
}
