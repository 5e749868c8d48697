use crate::support::run;

#[test]
fn info_shows_how_a_seed_was_read() {
    for (text, seed, noted) in [("0xFF", "1547528", true), ("f5a5a608", "0", false), (" 404", "404", true)] {
        let info = run(&format!("info --game java-1.6 --seed '{text}' --spawn 0,0 --radius 16 --json")).ok().json();
        assert_eq!(info["seed"], seed);
        assert_eq!(info["seed_text"], text);
        assert!(info["seed_read_as"].is_string());
        assert!(!noted || info["seed_note"].is_string(), "{info}");
    }
    assert_eq!(run("info --game java-1.6 --seed 0 --radius 16 --json").ok().json()["seed"], "0");
}
