//! Seed lists, as people and spreadsheets save them.

use worldloom_survey::find::{SeedList, Seeds};

fn read(text: &str) -> Result<Vec<i64>, String> {
    SeedList::new(text.as_bytes()).collect::<Result<_, _>>().map_err(|error| error.to_string())
}

#[test]
fn tables_give_their_column_of_seeds() {
    for text in [
        "Seed\n297\n1772835215\n-5",
        "100 best seeds\n\nseed,x,z\n297,208,192\n1772835215,0,0\n-5,1,2\n,,",
        "297,\n\"1,772,835,215\",\n\u{2212}5,",
        "297,two huts; nice\n1772835215,\"a note\nof two lines\"\n-5",
        "297,208\n1772835215,3\n-5,100",
        "297\n1,772,835,215\n-5",
        "sep=;\nMy seeds;;\nName;World seed;Share\nHuts #1;297;0,5\nIsland;1.772.835.215;1,5\nSand;-5;2",
        "#,seed\n1,297\n2,1772835215\n3,-5",
        ",seed\n0,297\n1,1772835215\n,seed\n0,-5",
        "My seeds\t\t\n\t297.00\t1\n\t1\u{202f}772\u{202f}835\u{202f}215\t2\n\t(5)\t3",
        "'297\n=\"1772835215\"\n\u{2013}5 # small, but 5\" deep",
    ] {
        assert_eq!(read(text), Ok(vec![297, 1_772_835_215, -5]), "{text}");
    }
    assert_eq!(read("1,772,835,215"), Ok(vec![1_772_835_215]));
    assert_eq!(read("12,345\n1,234,567"), Ok(vec![12_345, 1_234_567]));
    assert_eq!(read("Seed\n12,345"), Ok(vec![12_345]));
}

#[test]
fn a_row_that_is_unclear_is_refused_by_its_line() {
    for (text, line, cause) in [
        ("297,208\n404,192", 1, "one number or 2"),
        ("297 208 192", 1, "one number or 3"),
        ("rank,value\n1,40404", 2, "which column"),
        ("1\n297.000", 2, "not a seed"),
        ("1\n2.5", 2, "not a seed"),
        ("1\nGlacier", 2, "not a seed"),
        ("Glacier\ngargamel", 1, "not a seed"),
        ("4O4\n5", 1, "not a seed"),
        ("seed,x\n1,2\n,3", 3, "not a seed"),
        ("seed,x\nn/a,2\n5,3", 2, "not a seed"),
        ("seed,note\n４０４,a\n5,b", 2, "not a seed"),
        ("seed,note\nabout 404,a\n5,b", 2, "not a seed"),
        ("1,\"open\n2\n3", 1, "never closed"),
        ("seed;x\n1,23E+18;5", 2, "spreadsheet"),
        ("297\n-9012370949578140000\n9012370949578140123", 2, "looks rounded"),
        ("1234567890123456768.0", 1, "looks rounded"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.starts_with(&format!("line {line}: ")) && error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn an_exact_seed_may_end_in_zeros() {
    assert_eq!(read("-09012370949578140000"), Ok(vec![-9_012_370_949_578_140_000]));
    let seeds: Vec<_> = [1_000_000_000_000_000_000].into_iter().chain(Seeds::random(1).take(20).iter()).collect();
    assert_eq!(read(&seeds.iter().map(|seed| format!("{seed}\n")).collect::<String>()), Ok(seeds));
}

#[test]
fn what_was_passed_over_is_told() {
    let mut list = SeedList::new(&b"Glacier\n404,5\n"[..]);
    assert_eq!(list.next().unwrap().unwrap(), 404);
    let notes = ["line 1, `Glacier`, is taken for a title or a header", "the seeds are read from column 1 alone"];
    assert_eq!(list.notes(), notes);
}
