use amazon_chess::{tablebase::*, *};
use std::{fs, ops::ControlFlow};

fn quietly(_: Event<'_>) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn board(fen: &str) -> Board {
    fen.parse().unwrap()
}

fn ending(name: &str) -> Ending {
    name.parse().unwrap()
}

#[test]
fn a_generated_folder_answers_every_ending_that_can_follow() {
    let folder = tempfile::tempdir().unwrap();
    let mut provider = Provider::new(Tablebase::in_folder(folder.path()));
    provider.generate(&[ending("KQKR")], &mut quietly).unwrap();
    let mut tables = Tablebase::in_folder(folder.path());
    assert_eq!(tables.open_all().unwrap().len(), 3);
    assert_eq!(tables.line(&board("8/8/8/8/2r5/8/2k5/K6Q w")).unwrap().len(), 69);
}

#[test]
fn generation_names_a_file_with_a_damaged_block() {
    let folder = tempfile::tempdir().unwrap();
    let generate = || {
        Provider::new(Tablebase::in_folder(folder.path())).generate(&[ending("KPK")], &mut quietly)
    };
    generate().unwrap();
    let path = folder.path().join("k_r-k.dtm");
    let mut bytes = fs::read(&path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&path, bytes).unwrap();
    assert!(generate().unwrap_err().to_string().contains("k_r-k.dtm\" is damaged"));
}

#[test]
fn a_question_makes_nothing_past_the_budget_or_the_memory_limit() {
    let (mut provider, large) =
        (Provider::new(Tablebase::new()), board("k7/r7/8/8/8/8/1QR5/1K6 w"));
    let ask = |provider: &mut Provider| provider.ask(|tables| tables.probe(&large), &mut quietly);
    provider.budget = 0;
    assert_eq!(ask(&mut provider), Err(TablebaseError::OverBudget(ending("KQRKR"), 1)));
    provider.memory_limit = 1 << 20;
    assert_eq!(ask(&mut provider), Err(TablebaseError::OverMemoryLimit(ending("KQRKR"), 1 << 20)));
    assert_eq!(provider.tables.bytes(), 0);
}

#[test]
fn progress_only_grows() {
    let mut fractions = Vec::new();
    let watcher = &mut |event: Event<'_>| {
        fractions.extend(event.progress().map(|(_, fraction)| fraction));
        ControlFlow::Continue(())
    };
    Provider::new(Tablebase::new()).generate(&[ending("KPK")], watcher).unwrap();
    assert!(
        fractions.is_sorted()
            && fractions[0] < 0.1
            && (0.5..=1.0).contains(fractions.last().unwrap())
    );
}

#[test]
fn a_wait_for_another_process_can_be_cancelled() {
    let folder = tempfile::tempdir().unwrap();
    let lock = fs::File::create(folder.path().join("k_r-k.lock")).unwrap();
    lock.lock().unwrap();
    let mut provider = Provider::new(Tablebase::in_folder(folder.path()));
    let impatient = &mut |event: Event<'_>| match event {
        Event::Waiting(_) => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    };
    assert_eq!(provider.generate(&[ending("KRK")], impatient), Err(TablebaseError::Cancelled));
    drop(lock);
    assert_eq!(provider.generate(&[ending("KRK")], impatient), Ok(()));
}

#[test]
fn a_castling_right_is_searched_once_and_the_search_can_be_cancelled() {
    let (mut provider, board) =
        (Provider::new(Tablebase::new()), board("8/8/8/8/8/8/R7/R3K1k1 w Q"));
    let mut starts = 0;
    let count = &mut |event: Event<'_>| {
        starts += usize::from(matches!(event, Event::Searching { fraction: 0.0, .. }));
        ControlFlow::Continue(())
    };
    let mut analysis = provider.analyse(&board, count).unwrap();
    assert_eq!(analysis.value().unwrap().plies(), Some(1));
    assert_eq!(analysis.line().unwrap(), [analysis.moves().unwrap()[0].0]);
    drop(analysis);
    assert_eq!(starts, 1);
    let error = provider.analyse(&board, &mut |_| ControlFlow::Break(())).unwrap_err();
    assert_eq!(error, TablebaseError::Cancelled);
}

#[test]
fn the_fifty_move_rule_is_met_only_if_it_comes_before_the_mate() {
    let mut provider = Provider::new(Tablebase::new());
    let meets = |clock| {
        let board = board(&format!("8/8/6k1/3B4/3K4/4N3/8/8 w - - {clock} 106"));
        provider.analyse(&board, &mut quietly).unwrap().may_meet_fifty_move_rule().unwrap()
    };
    assert_eq!([53, 54].map(meets), [false, true]);
}
