use super::*;

fn key(number: u64) -> Key {
    // Keys that share a first word can be told apart only by the second cache line.
    Key::new(EntryKind::Value, 2, [number % 3, number, !number], 0)
}

fn table(most_buckets: usize) -> ResultTable {
    let mut table = ResultTable::new(most_buckets);
    table.make_room(&Limits::new()).unwrap();
    table
}

fn fill(table: &mut ResultTable, numbers: std::ops::Range<u64>, work: impl Fn(u64) -> WorkBits) {
    for number in numbers {
        table.update(&key(number), work(number), |_| number as u32);
        if table.needs_room() {
            table.make_room(&Limits::new()).unwrap();
        }
    }
}

fn count_kept(table: &ResultTable, numbers: impl Iterator<Item = u64>) -> usize {
    let kept = numbers.filter_map(|number| Some((number, table.get(&key(number))?)));
    kept.inspect(|&(number, found)| assert_eq!(u64::from(found), number)).count()
}

#[test]
fn a_growing_table_loses_next_to_nothing() {
    let mut table = table(usize::MAX);
    fill(&mut table, 0..100_000, |_| 0);
    assert!(count_kept(&table, 0..200_000) >= 99_950);
    assert_eq!(BUCKET_BYTES / WAYS, 32);
}

#[test]
fn a_full_table_keeps_the_dearest() {
    let mut table = table(64);
    fill(&mut table, 0..1_000, |_| 0);
    fill(&mut table, 1_000..11_000, |number| if number % 200 == 0 { 20 } else { 1 });
    assert!(table.is_full());
    assert_eq!(count_kept(&table, (1_000..11_000).step_by(200)), 50);
}

#[test]
fn threads_that_overwrite_each_other_never_read_a_mixed_entry() {
    let mut table = table(GROUP);
    fill(&mut table, 0..100, |_| 0);
    std::thread::scope(|scope| {
        for start in 0..3 {
            let table = &table;
            scope.spawn(move || {
                for number in (start..60_000).map(|turn| turn * 7 % 90) {
                    table.update(&key(number), 0, |_| number as u32);
                    count_kept(table, number..number + 3);
                }
            });
        }
    });
}

#[test]
fn names_that_run_out_start_again_without_the_entries_that_used_them() {
    let mut table = table(64);
    let [first, second] = [1, 2].map(|word| Key::new(EntryKind::Name, 0, [word, 0, 0], 0));
    let name = table.name(&first, 0);
    let user = Key::new(EntryKind::Outcome, 2 | key::NAMED, [9, 0, 0], name);
    table.update(&user, 30, |_| 1);
    fill(&mut table, 0..10, |_| 0);
    assert_eq!((table.name(&first, 0), table.get(&user)), (name, Some(1)));

    table.skip_names_below(LAST_NAME);
    table.name(&second, 0);
    assert!(table.needs_room());
    assert_eq!(table.make_room(&Limits::new()), Ok(true));
    assert_eq!((table.name(&second, 0), table.get(&user)), (name, None));
    assert_eq!(count_kept(&table, 0..10), 10);
}
