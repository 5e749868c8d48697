//! Seed lists, as spreadsheets save them.
#![no_main]

use worldloom_fuzz::text_from;
use worldloom_survey::find::SeedList;

const SAMPLE: &str = "My seeds\nname,seed\n\"a\nb\",\"1,772,835,215\"\nc,-9012370949578140000 # note\n1,234\n";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for text in [input, text_from(SAMPLE, input).as_bytes()] {
        let mut list = SeedList::new(text);
        list.by_ref().for_each(drop);
        list.notes();
    }
});
