//! Packs as people really write them.

use worldloom_model::WorldOptions;

use super::*;

fn load(bytes: impl AsRef<[u8]>) -> Result<World, WorldError> {
    stock().pack(Pack::parse("p.toml", bytes)?).build()
}

#[test]
fn a_fault_is_named_with_its_line_and_its_fix() {
    #[rustfmt::skip]
    let faults = [
        ("[[ore]]\nblock = 'spunge'", "p.toml:3: unknown block spunge: did you mean sponge?"),
        ("[[ore]]\nblock = 'sponge'\ntrys = 3", "p.toml:4: unknown key trys: did you mean tries?"),
        ("[[ores]]", "p.toml:2: unknown key ores: did you mean ore?"),
        ("[[ore]]\nname = 'diamnod'\ntries = 3", "p.toml:3: unknown ore diamnod: did you mean diamond?"),
        ("[[ore]]\nsize = 3", "p.toml:2: this ore has no block"),
        ("[[ore]]\nblock = 3000", "p.toml:3: block names the id 3000, which nothing has"),
        ("[[ore]]\nblock = sponge", "p.toml:3: string values must be quoted"),
        ("[[ore]]\nblock = 1\nsize = 41", "p.toml:4: size must be a whole number from 1 to 40, not 41"),
        ("[[ore]]\nblock = 1\ntries = 99999999999999999999", "p.toml:4: tries must be a count of up to 256"),
        ("[[ore]]\nblock = 1\ny = [30, 10]", "p.toml:4: y must be two numbers, the lower one first"),
        ("[[ore]]\nblock = 1\ny = 3\naround = 3", "p.toml:4: y and around both give the height"),
        ("[[ore]]\nblock = 1\ndimension = 'end'\nbiomes = ['dessert']", "p.toml:5: unknown biome dessert: did you mean desert?"),
        ("[[tree]]\nshape = 'pine'\nheight = 9", "p.toml:4: height is fixed in this shape"),
        ("[[tree]]\nname = 'oak'\ntries = 9", "p.toml:4: tries cannot be set for one of the game's trees"),
        ("[[decoration]]\ntres = 3", "p.toml:3: unknown key tres: did you mean trees?"),
        ("[[decoration]]\ndimension = 'end'\ndragon = 2", "p.toml:4: dragon must be 0 or 1"),
        ("[[block]]\nname = 'ruby'\nid = 56", "p.toml:4: the id 56 belongs to diamond_ore"),
        ("[[block]]\nname = 'ruby'\nid = 4096", "p.toml:4: id must be a whole number from 0 to 4095"),
        ("[[block]]\nname = '<b>'\nid = 200", "p.toml:3: name must be a letter and then"),
        ("[[biome]]\nname = 'forrest'\ntop = 1", "p.toml:3: unknown biome forrest: did you mean forest?"),
        ("[[biome]]\nname = 'heath'\nid = 4", "p.toml:4: the id 4 belongs to forest"),
        ("[[biome]]\nname = 'forest'\ndepth = nan", "p.toml:4: depth must be a number from"),
        ("[[loot]]\nname = 'dungeon'\nadd = [{ item = 'dimond' }]", "p.toml:4: unknown item dimond: did you mean diamond?"),
        ("[[spike]]\nx = 0\nz = 0\nradius = 8", "p.toml:5: radius must be a whole number from 0 to 7"),
        ("[[structure]]\nname = 'a'\nlegend = { x = 1 }\nplan = '''\nxx\nxy\n'''", "p.toml:7: line 2 of the plan: `y` is not"),
        ("[[structure]]\nname = 'village'", "p.toml:3: village is one of the game's structures"),
    ];
    for (rows, expected) in faults {
        let refusal = load(format!("format = 1\n{rows}")).unwrap_err().to_string();
        assert!(refusal.starts_with(expected), "{refusal}");
    }
}

#[test]
fn an_invisible_fault_is_named() {
    assert!(load("format =\u{a0}1").unwrap_err().to_string().contains("no-break space"));
}

#[test]
fn a_pack_of_no_format_or_a_later_one_is_refused() {
    assert!(load("").unwrap_err().to_string().contains("begin it with format = 1"));
    assert!(load("format = 2\nnews = 1").unwrap_err().to_string().contains("format 2 is too new"));
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let refusal = |rows: String| load(format!("format = 1\n{rows}")).unwrap_err().to_string();
    assert!(refusal("[[ore]]\nblock = 1\ntries = 256\n".repeat(17)).contains("past the limit of 4096"));
    assert!(refusal("[[ore]]\nblock = 1\n".repeat(257)).contains("at most 256"));
    assert!(refusal("#".repeat(Pack::MAX_BYTES)).contains("at most 1048576 bytes"));
    assert!(refusal(format!("ore = {}", "[".repeat(100_000))).starts_with("p.toml:2: "));
}

#[test]
fn a_game_without_layers_refuses_a_new_biome() {
    let builder = stock().game(Game::beta(1, 7, 3)).pack(pack("[[biome]]\nname = 'heath'\nreplaces = 'plains'"));
    assert!(builder.build().unwrap_err().to_string().starts_with("test.toml:4: beta-1.7.3 has no layers"));
}

#[test]
fn a_pack_from_windows_reads_the_same() {
    let text =
        "format = 1\n[[structure]]\nname = 'a'\nspacing = 2\nlegend = { 'é' = 19 }\nplan = '''\néé é-\n\né-\n'''";
    let windows = format!("\u{feff}{}", text.replace('\n', " \r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let blocks = |bytes: &[u8]| load(bytes).unwrap().chunks(AREA).unwrap().collect().unwrap();
    let clean = blocks(text.as_bytes());
    assert!(clean != chunks(&stock(), AREA) && clean == blocks(windows.as_bytes()) && clean == blocks(&utf16));
}

/// Every value of the stock pack's rows, and of some additions, in turn takes a value from a list of awkward ones.
#[test]
fn no_value_makes_loading_or_generating_panic() {
    const AWKWARD: [&str; 12] =
        ["0", "-1", "1", "255", "40", "4.0", "[0, 0]", "[255, 255]", "[]", "''", "'air'", "{ a = 1 }"];
    let stock_pack = Pack::stock(&WorldOptions::new(Game::CONSOLE, 0)).unwrap();
    let added = "[[ore]]\nblock = 'sponge'\nreplace = 1\nsize = 8\ntries = 2\ny = 5\n\n\
                 [[tree]]\nshape = 'jungle_giant'\nheight = 5\ntrunk = 1\non = 2\naround = 64\nspread = 9\n\n\
                 [[plant]]\nblock = 81\nheight = 2\nreplace = 0\nsize = 3\ny = 64\n\n\
                 [[structure]]\nname = 'a'\nspacing = 2\nsink = 0\ny = 9\nfoundation = 1\nplan = 'x'\nlegend.x = 1";
    let mut sections = std::collections::BTreeSet::new();
    let firsts =
        stock_pack.text().split("\n\n").filter(|row| row.starts_with('[') && sections.insert(row.lines().next()));
    let mut generated = 0;
    for row in firsts.chain(added.split("\n\n")) {
        for line in row.lines().filter(|line| !line.starts_with(' ') && !line.ends_with('[')) {
            let Some((key, _)) = line.split_once(" = ") else { continue };
            for value in AWKWARD {
                let Ok(world) = load(format!("format = 1\n{}", row.replace(line, &format!("{key} = {value}")))) else {
                    continue;
                };
                let mut patch = world.patch(ChunkArea::new(60, 60, 2, 2).positions()).unwrap();
                patch.populate(&[ChunkPos::new(60, 60)]);
                generated += 1;
            }
        }
    }
    assert!(generated > 50, "{generated}");
}
