use crate::{scenes::alphabet, support::movements};
use amazon_chess::{tablebase::*, *};
use quickcheck::Gen;
use std::ops::ControlFlow;

fn made(name: &str, variant: &Variant) -> (Tablebase, Ending) {
    let (mut tables, ending) = (Tablebase::new(), Ending::parse(name, variant).unwrap());
    tables.generate(ending).unwrap();
    (tables, ending)
}

/// The men of an ending on these squares, the two kings first, if that is legal.
pub fn placed(ending: Ending, squares: &[Square], turn: Side, variant: &Variant) -> Option<Board> {
    let men =
        Side::ALL.map(|side| (side, Piece::King)).into_iter().chain(ending.men()).zip(squares);
    let [white, black] =
        Side::ALL.map(|side| men.clone().filter(|man| man.0.0 == side).map(|man| *man.1).collect());
    let pieces = Vec::from_iter(men.map(|((_, piece), square)| (piece, square.bitboard())));
    Board::new(Setup::from_bitboards(white, black, &pieces, turn).ok()?, variant).ok()
}

/// The plies that follow from those after each of the reference's moves.
fn best_of(board: &Board, after: impl Iterator<Item = Option<u16>>) -> Option<u16> {
    let after = Vec::from_iter(after);
    let win = after.iter().flatten().filter(|&plies| plies % 2 == 0).min().copied();
    match win.or_else(|| after.iter().try_fold(0, |most, &plies| Some(plies?.max(most)))) {
        _ if after.is_empty() => board.is_check().then_some(0),
        plies => plies.map(|plies| plies + 1),
    }
}

#[track_caller]
pub fn assert_follows(tables: &Tablebase, board: &Board) {
    let plies = |board: &Board| tables.evaluate(board).unwrap().plies();
    let after = reference::legal_moves(board).map(|mv| plies(&board.after(mv)));
    assert_eq!(plies(board), best_of(board, after), "{}", alphabet().fen(board));
}

/// `mate.rs` holds the fifteen pawnless tables to a naive solver of its own.
#[test]
#[ignore = "slow"]
fn a_pawns_table_matches_a_naive_solver() {
    let centaur = Movement::KNIGHT | Movement::KING;
    for (name, variant) in [
        ("KPK", Variant::CHESS),
        ("KKP", alphabet().with_promotions([centaur, Movement::AMAZON]).unwrap()),
    ] {
        let (tables, ending) = made(name, &variant);
        let board = |i: usize| {
            placed(
                ending,
                &[i % 64, i / 64 % 64, i / 4096 % 64].map(|at| Square::ALL[at]),
                Side::ALL[i >> 18],
                &variant,
            )
        };
        let side = ending.men().next().unwrap().0;
        let number = |board: &Board| {
            let pawn = board.pieces(side, Piece::Pawn).first()?.index();
            Some(
                board.king(Side::White).index()
                    + 64 * board.king(Side::Black).index()
                    + 4096 * pawn
                    + ((board.turn() as usize) << 18),
            )
        };
        // A move stays in the ending, or leaves it with the value of a pawnless table.
        let moves = |board: Board| {
            let next = |mv| {
                number(&board.after(mv))
                    .ok_or_else(|| tables.probe(&board.after(mv)).unwrap().plies())
            };
            Vec::from_iter(reference::legal_moves(&board).map(next))
        };
        let boards =
            Vec::from_iter((0..1 << 19).filter_map(|i| Some((i, board(i)?, moves(board(i)?)))));
        let (mut known, mut open) = (vec![None; 1 << 19], Vec::from_iter(&boards));
        for plies in 0..70 {
            open.retain(|(i, board, moves)| {
                let best = best_of(
                    board,
                    moves.iter().map(|next| next.map_or_else(|value| value, |next| known[next])),
                );
                known[*i] = best.filter(|&best| best == plies);
                known[*i].is_none()
            });
        }
        boards.iter().for_each(|(i, board, _)| {
            assert_eq!(tables.probe(board).unwrap().plies(), known[*i], "{board}")
        });
    }
}

#[test]
fn each_four_man_value_follows_from_its_successors() {
    let (random, letters) = (&mut Gen::from_size_and_seed(1, 1), alphabet());
    let variant = letters.with_promotions([Movement::AMAZON, Movement::KNIGHT]).unwrap();
    let capitals =
        Vec::from_iter(movements().filter_map(|piece| letters.letter(Piece::Officer(piece))));
    let pairs =
        capitals.iter().zip(capitals.iter().cycle().skip(4)).map(|(a, b)| format!("K{a}K{b}"));
    let mut tables = Tablebase::new();
    for name in pairs.chain(["KPKP", "KKPP", "KNPK", "KPKA", "KAKA"].map(String::from)) {
        let ending = Ending::parse(&name, &variant).unwrap();
        tables.generate(ending).unwrap();
        for i in 0..4000 {
            let squares = [(); 4].map(|()| *random.choose(&Square::ALL).unwrap());
            let Some(board) = placed(ending, &squares, Side::ALL[i % 2], &variant) else {
                continue;
            };
            assert_follows(&tables, &board);
            let passing = board
                .legal_moves()
                .iter()
                .map(|&mv| board.after(mv))
                .find(|next| next.en_passant().is_some());
            passing.iter().for_each(|board| assert_follows(&tables, board));
        }
    }
}

#[test]
fn a_right_to_castle_counts_in_the_distance() {
    let (tables, _) = made("KRKN", &Variant::CHESS);
    let board: Board = "8/8/8/8/8/8/n5k1/4K2R b K".parse().unwrap();
    assert_eq!(tables.probe(&board), Err(TablebaseError::Castling));
    for fen in ["8/8/8/8/8/8/n5k1/4K2R b K", "7n/8/8/8/8/8/2k5/R3K3 w Q", "k7/8/8/8/8/8/8/4K2R b K"]
    {
        assert_follows(&tables, &fen.parse().unwrap());
    }
}

#[test]
fn a_line_ends_in_mate_and_a_map_agrees_with_probes() {
    let (tables, ending) = made("KRvKA", &Variant::CHESS);
    let start = tables.longest(ending, Side::Black).unwrap().unwrap();
    let line = tables.line(&start).unwrap();
    assert_eq!(
        (Ending::of(&start), tables.probe(&start).unwrap().plies()),
        (Ok(ending), Some(line.len() as u16))
    );
    assert!(line.iter().fold(start, |board, &mv| board.play(mv).unwrap()).is_checkmate());
    for side in Side::ALL {
        let values = tables.king_squares(&start, side, &Variant::CHESS).unwrap();
        assert_eq!(values[start.king(side).index()], tables.probe(&start).ok());
        assert_eq!(values[start.king(!side).index()], None);
    }
    assert_eq!(
        allocation_counter::measure(|| assert!(tables.probe(&start).is_ok())).count_total,
        0
    );
}

#[test]
fn a_probe_never_generates_and_a_cancelled_table_is_not_kept() {
    let board: Board = "8/8/8/4k3/8/8/7r/KA6 w".parse().unwrap();
    let (mut tables, ending) = (Tablebase::new(), Ending::of(&board).unwrap());
    let cancel = |now: Progress| {
        if now.ending == ending && now.plies == 3 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    assert_eq!(tables.generate_with(ending, cancel), Err(TablebaseError::Cancelled));
    assert_eq!(
        (tables.probe(&board), tables.missing(&[ending])),
        (Err(TablebaseError::NoTable(ending)), vec![ending])
    );
    assert_eq!(tables.probe(&Board::default()), Err(TablebaseError::TooManyMen(32)));
}

#[test]
fn endings_are_counted_and_named() {
    assert_eq!(
        [2, 3, 4, 5, 6].map(|men| Ending::all(men, &Variant::CHESS).len()),
        [0, 5, 30, 110, 0]
    );
    assert_eq!(Ending::parse(" kpnvke", &Variant::CHESS).unwrap().to_string(), "KNPKC");
    for name in ["", "K", "QK", "KZK", "KKK"] {
        assert_eq!(name.parse::<Ending>(), Err(TablebaseError::NotAnEnding(name.into())));
    }
}

#[test]
#[cfg(feature = "table-files")]
fn files_of_version_1_read_whole_and_any_damage_is_noticed() {
    assert_file_reads("k_rbn-k.dtm", "KAK");
    assert_file_reads("k_p-k=rb_r_b_n.dtm", "KPK");
}

#[cfg(feature = "table-files")]
fn assert_file_reads(name: &str, ending: &str) {
    use std::fs;
    let (fresh, ending) = made(ending, &Variant::CHESS);
    let boards = Vec::from_iter((0..1 << 19).step_by(7).filter_map(|i: usize| {
        let squares = [i % 64, i / 64 % 64, i / 4096 % 64].map(|at| Square::ALL[at]);
        placed(ending, &squares, Side::ALL[i >> 18], &Variant::CHESS)
    }));
    let contents = |tables: &Tablebase| -> Result<_, TablebaseError> {
        let values =
            boards.iter().map(|board| tables.probe(board)).collect::<Result<Vec<_>, _>>()?;
        Ok((values, Side::ALL.map(|side| tables.histogram(ending, side))))
    };
    let read = |folder: &std::path::Path| {
        let mut tables = Tablebase::in_folder(folder);
        assert!(tables.open(ending)?);
        contents(&tables)
    };
    assert_eq!(read("tests/tables".as_ref()), contents(&fresh));

    let (whole, folder) =
        (fs::read(format!("tests/tables/{name}")).unwrap(), tempfile::tempdir().unwrap());
    for at in (0..60).chain((60..whole.len()).step_by(whole.len() / 50)) {
        let mut changed = whole.clone();
        changed[at] ^= 1 << (at % 8);
        for bytes in [&changed, &whole[..at]] {
            fs::write(folder.path().join(name), bytes).unwrap();
            let message = read(folder.path()).unwrap_err().to_string();
            let mend = if message.contains("later version") { "upgrade" } else { "delete it" };
            assert!(message.contains(name) && message.contains(mend), "{message}");
        }
    }
}

#[test]
#[cfg(feature = "table-files")]
fn a_saved_table_reads_back_with_twins_and_pawns() {
    let (folder, random) = (tempfile::tempdir().unwrap(), &mut Gen::from_size_and_seed(1, 2));
    let variant = Variant::CHESS.with_promotion_letters("R").unwrap();
    let mut fresh = Tablebase::in_folder(folder.path());
    for name in ["KRRK", "KRKN", "KRPK", "KPPK"] {
        let (ending, mut saved) =
            (Ending::parse(name, &variant).unwrap(), Tablebase::in_folder(folder.path()));
        fresh.generate(ending).and_then(|()| fresh.save(ending)).unwrap();
        assert_eq!(saved.open(ending), Ok(true));
        for i in 0..4000 {
            let squares = [(); 4].map(|()| *random.choose(&Square::ALL).unwrap());
            if let Some(board) = placed(ending, &squares, Side::ALL[i % 2], &variant) {
                assert_eq!(saved.probe(&board), fresh.probe(&board), "{board}");
                assert_follows(&fresh, &board);
            }
        }
    }
}
