use crate::support::{Sandbox, run};

const CHUNK: usize = 128 * 256;

#[test]
fn chunks_come_z_outer_and_x_inner() {
    let blocks = |area| run(&format!("blocks --game java-1.6 --seed -5 --stage carved --area {area}")).ok();
    let all = blocks("-16,-16,32,32");
    assert_eq!(all.bytes().len(), 4 * CHUNK);
    assert!(all.bytes()[..256].iter().all(|id| *id == 7), "the lowest layer is bedrock");
    assert!(&all.bytes()[CHUNK..2 * CHUNK] == blocks("0,-16,1,1").bytes());
}

#[test]
fn npy_is_a_header_and_the_raw_bytes() {
    let sandbox = Sandbox::new();
    let line = "blocks --seed 'two words' --stage terrain --area 0,0,32,16 --height 64";
    sandbox.run(&format!("{line} --format npy -o blocks.npy")).ok().says("(from text)");
    let file = sandbox.read("blocks.npy");
    let (header, body) = file.split_at(file.len() - CHUNK);
    assert!(String::from_utf8_lossy(header).contains("(1, 2, 64, 16, 16, )"));
    assert!(body == sandbox.run(line).ok().bytes());
}

#[test]
fn a_refused_run_leaves_an_old_file_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("out", "mine");
    sandbox.run("blocks --seed 1 --area 5000,0,16,16 -o out").refused("border");
    sandbox.run("blocks --area 0,0,16,16 -o out").refused("no seed");
    assert_eq!(sandbox.run("blocks --seed 1 --stage carved --field sky-light -o out").refused("light").stdout(), "");
    assert_eq!(sandbox.read("out"), b"mine");
}
