//! `worldloom serve`, by plain HTTP. `.ci/slow/browser` tests the page itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::support::{Sandbox, run};

struct Served {
    child: Child,
    host: String,
    view: String,
}

impl Served {
    fn start(sandbox: &Sandbox, flags: &str) -> Self {
        let mut command = sandbox.command(&format!("serve --port 0 {flags}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, view) = url.strip_prefix("http://").unwrap().split_once('/').unwrap();
        Self { child, host: host.to_owned(), view: view.to_owned() }
    }

    /// Sends a request, and does not wait for its answer.
    fn begin(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(stream, "{request} HTTP/1.0\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        stream
    }

    /// Sends a request, and gives the status with the body still to be read.
    fn send(&self, request: &str, headers: &str, body: &str) -> (u16, impl BufRead + use<>) {
        let mut reader = BufReader::new(self.begin(request, headers, body));
        let head: Vec<_> = (&mut reader).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        (head[0].split(' ').nth(1).unwrap().parse().unwrap(), reader)
    }

    fn ask(&self, request: &str, body: &str) -> (u16, impl BufRead + use<>) {
        self.send(request, &format!("Host: {}", self.host), body)
    }

    fn get(&self, path: &str) -> (u16, Vec<u8>) {
        let ((status, mut reader), mut body) = (self.ask(&format!("GET {path}"), ""), Vec::new());
        reader.read_to_end(&mut body).unwrap();
        (status, body)
    }

    fn json(&self, path: &str) -> Value {
        serde_json::from_slice(&self.get(path).1).unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn tiles_equal_the_command_line() {
    let server = Served::start(&Sandbox::new(), "--threads 1");
    assert!(server.host.starts_with("127.0.0.1:"));
    for game in ["console", "beta-1.7.3", "java-1.16", "bedrock-26.50"] {
        let tile = server.get(&format!("/api/biomes?game={game}&seed=Glacier&scale=4&y=-20&area=-64,32,128,64"));
        let line = format!("biomes --format raw --game {game} --seed Glacier --y -20 --area -64,32,128,64");
        assert_eq!(tile, (200, run(&line).ok().bytes().to_vec()), "{game}");
    }
}

#[test]
fn each_download_has_a_folder_of_its_own_and_advice_that_fits() {
    let sandbox = Sandbox::new();
    let server = Served::start(&sandbox, "--threads 1");
    let folders = [(); 2].map(|()| {
        let mut zip = Vec::new();
        server.ask("POST /api/save?game=java-1.6&seed=7&area=4096,4096,16,16", "").1.read_to_end(&mut zip).unwrap();
        sandbox.write("save.zip", zip);
        worldloom_save::Save::open(sandbox.path("save.zip")).unwrap().folder().to_owned()
    });
    assert_ne!(folders[0], folders[1]);
    assert!(server.json("/api/save/advice?game=beta-1.7.3&seed=7")["advice"].as_str().unwrap().contains("Beta 1.7.3"));
}

#[test]
fn a_save_preloads_the_header() {
    let sandbox = Sandbox::new();
    sandbox.run("generate -o world --game java-1.4 --seed 77 --type large-biomes --area 5000,0,16,16").ok();
    let header = &Served::start(&sandbox, "--save world").json("/api/world")["header"];
    assert_eq!([&header["game"], &header["seed"], &header["type"]], ["java-1.4.7", "77", "large-biomes"]);
}

#[test]
fn a_download_is_the_dedicated_server_s_world_if_the_address_says_so() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, "");
    let world = "game=java-1.2&seed=404&server=true";
    let described = served.json(&format!("/api/world?{world}"));
    assert!(described["header"]["server"] == "true" && described["serverDiffers"] == true);

    let (status, mut body) = served.ask(&format!("POST /api/save?{world}&area=9000,0,16,16"), "");
    let mut zip = Vec::new();
    body.read_to_end(&mut zip).unwrap();
    assert_eq!(status, 200);
    sandbox.write("world.zip", zip);
    sandbox.run("biomes --save world.zip --radius 16").ok().says(", server,");
}

#[test]
fn the_header_drops_what_a_game_lacks_and_other_requests_refuse_it() {
    let server = Served::start(&Sandbox::new(), "--size large --ocean-margin 2");
    let header = &server.json("/api/world?game=java-1.6&platform=vita&type=single-biome&single-biome=desert")["header"];
    assert_eq!([&header["size"], &header["platform"], &header["type"]], ["classic", "wiiu", "default"]);
    assert_eq!(server.json("/api/world?platform=vita&size=medium")["header"]["size"], "classic");
    let desert = server.json("/api/world?game=java-1.20&type=single-biome&single-biome=desert");
    assert_eq!(desert["possible"], serde_json::json!([2]));
    assert_eq!(server.get("/api/markers?game=java-1.6&size=small&area=0,0,16,16&kind=village").0, 400);
}

#[test]
fn a_pack_reaches_every_world_and_the_copied_command() {
    let sandbox = Sandbox::new();
    sandbox.write("woods.toml", include_str!("../../../../packs/wildwoods.toml"));
    let server = Served::start(&sandbox, "--pack woods.toml");
    let line = "biomes --format raw --game java-1.6 --seed 3 --area 0,0,2048,2048";
    let tile = server.get("/api/biomes?game=java-1.6&seed=3&area=0,0,2048,2048").1;
    assert!(tile == sandbox.run(&format!("{line} --pack woods.toml")).ok().bytes());
    assert!(tile != sandbox.run(line).ok().bytes());
    let flags = &server.json("/api/catalogue")["flags"];
    assert!(flags[0] == "--pack" && flags[1].as_str().unwrap().ends_with("woods.toml"));
}

#[test]
fn the_address_shows_what_was_asked_for() {
    assert_eq!(Served::start(&Sandbox::new(), "").view, "");
    let server = Served::start(&Sandbox::new(), "--game java-1.21 --dimension nether --y 32 --center -5,9");
    assert_eq!(server.view, "?dimension=nether&y=32&x=-5&z=9");
}

#[test]
fn what_a_game_lacks_gives_way() {
    let world = Served::start(&Sandbox::new(), "").json("/api/world?game=beta-1.7&type=flat&dimension=end");
    assert_eq!([&world["header"]["type"], &world["dimension"]], ["default", "overworld"]);
}

#[test]
fn only_its_own_page_is_answered() {
    let server = Served::start(&Sandbox::new(), "");
    let own = &server.host;
    for (headers, status) in [
        (format!("Host: {own}\r\nOrigin: http://{own}\r\nSec-Fetch-Site: same-origin"), 200),
        (format!("Host: {}", own.replace("127.0.0.1", "localhost")), 200),
        ("Host: example.test".to_owned(), 403),
        ("Host: 127.0.0.1.example.test".to_owned(), 403),
        ("Accept: */*".to_owned(), 403),
        (format!("Host: {own}\r\nOrigin: http://example.test"), 403),
        (format!("Host: {own}\r\nOrigin: http://127.0.0.1:1"), 403),
        (format!("Host: {own}\r\nOrigin: null"), 403),
        (format!("Host: {own}\r\nSec-Fetch-Site: cross-site"), 403),
    ] {
        assert_eq!(server.send("GET /api/catalogue", &headers, "").0, status, "{headers}");
    }
}

#[test]
fn files_come_from_the_program_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "private");
    let server = Served::start(&sandbox, "");
    assert_eq!([server.get("/").0, server.get("/js/main.js").0], [200; 2]);
    assert_eq!([server.get("/notes.txt").0, server.get("/../Cargo.toml").0], [404; 2]);
}

#[test]
fn land_is_served_and_a_data_pack_stays_with_its_game() {
    let sandbox = Sandbox::new();
    crate::data_packs::write_plateau(&sandbox, "plateau");
    let server = Served::start(&sandbox, "--threads 1 --game java-1.21.4 --seed 1 --data-pack plateau");
    let printed = |flags: &str| sandbox.run(&format!("heights --seed 1 --area 8,8,1,1 {flags}")).ok().heights()[0];
    let served = |game: &str| server.json(&format!("/api/ground?area=8,8,1,1&game={game}"))["y"].clone();
    assert_eq!(served("java-1.21.4"), printed("--game java-1.21.4 --data-pack plateau"));
    assert_eq!(served("java-1.20"), printed("--game java-1.20"));
    assert_ne!(served("java-1.20"), served("java-1.21.4"));

    let (_, relief) = server.get("/api/relief?game=java-1.20&scale=64&area=0,0,1024,1024");
    assert!(relief.len() == 256 && relief.iter().any(|level| *level != relief[0]));
    assert_eq!(server.get("/api/terrain?game=java-1.20&scale=64&area=0,0,1024,1024").1.len(), 3 * 256);
    let biomes = run("biomes --game java-1.20 --seed 1 --y ground --area 0,0,64,64").ok();
    assert_eq!(server.get("/api/biomes?game=java-1.20&y=ground&area=0,0,64,64").1, biomes.bytes());
}

#[test]
fn requests_past_a_limit_are_refused() {
    let server = Served::start(&Sandbox::new(), "--game java-1.6");
    for (request, words) in [
        ("GET /api/biomes?scale=1&area=0,0,513,1", "1 to 512"),
        ("GET /api/biomes?area=2147483000,0,2000,1", "past the border"),
        ("GET /api/terrain?area=0,0,16,16&game=java-1.16", "not its land"),
        ("GET /api/relief?area=0,0,513,1&game=java-1.20", "1 to 512"),
        ("GET /api/relief?area=0,0,16,16&game=java-1.20&dimension=nether", "can take relief"),
        ("GET /api/markers?kinds=chest&area=0,0,9000,9000", "smaller"),
        ("GET /api/climate/rules", "does not place its biomes by climate"),
        (&format!("GET /api/world?seed={}", "x".repeat(257)), "256 characters"),
        ("POST /api/save?area=0,0,2049,16", "1 to 2048"),
        ("POST /api/find?limit=501", "1 to 500"),
    ] {
        let (status, body) = server.ask(request, "");
        assert_eq!(status, 400, "{request}");
        assert!(std::io::read_to_string(body).unwrap().contains(words), "{request}");
    }
    assert_eq!(server.ask("POST /api/find", &"x".repeat(17_000)).0, 413);
}

#[test]
fn a_third_search_is_refused_and_tiles_still_come() {
    let server = Served::start(&Sandbox::new(), "--game java-1.6 --threads 1");
    let (host, clause) = (format!("Host: {}", server.host), "mushroom_fields covers >99% within 2000");
    let slices = [(); 8].map(|()| server.begin("POST /api/find", &host, clause));
    assert_eq!(server.get("/api/biomes?area=0,0,64,64").1.len(), 256);
    let statuses = slices.map(|slice| BufReader::new(slice).lines().next().unwrap().unwrap());
    assert!(["200", "429"].iter().all(|code| statuses.iter().any(|line| line.contains(code))), "{statuses:?}");
}

#[test]
fn a_port_in_use_is_named() {
    let server = Served::start(&Sandbox::new(), "");
    run(&format!("serve --port {}", server.host.split(':').nth(1).unwrap())).refused("choose another with --port");
}
