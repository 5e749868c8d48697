//! Running the program in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder that commands run in. It is removed when dropped.
pub(crate) struct Sandbox(TempDir);

/// A finished run.
pub(crate) struct Run(Output);

/// The words that start the program. A build for another processor names its emulator in `WORLDLOOM_EMULATOR`.
pub(crate) fn program() -> Vec<&'static str> {
    option_env!("WORLDLOOM_EMULATOR").into_iter().chain([env!("CARGO_BIN_EXE_worldloom")]).collect()
}

/// Runs a command line that leaves no files worth reading.
pub(crate) fn run(line: &str) -> Run {
    Sandbox::new().run(line)
}

/// What `locate` finds with these arguments.
pub(crate) fn places(line: &str) -> Vec<Value> {
    let lines = run(&format!("locate {line} --json")).ok().stdout();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The pixels of a PNG, as rows.
    pub(crate) fn pixels(&self, name: &str) -> Vec<Vec<[u8; 3]>> {
        let mut reader = png::Decoder::new(std::io::Cursor::new(self.read(name))).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;
        bytes.as_chunks().0.chunks(width).map(<[_]>::to_vec).collect()
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// The program, not yet started. `line` is split at spaces, except inside 'single quotes'.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(program()[0]);
        command.args(&program()[1..]);
        for (index, part) in line.split('\'').enumerate() {
            if index % 2 == 1 {
                command.arg(part)
            } else {
                command.args(part.split_whitespace())
            };
        }
        // The jars of whoever runs the tests must not be found.
        command.env_remove("WORLDLOOM_JAR").envs(["HOME", "USERPROFILE", "APPDATA"].map(|name| (name, self.0.path())));
        command.current_dir(self.0.path());
        command
    }

    pub(crate) fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(line))
    }
}

impl Run {
    pub(crate) fn of(command: &mut Command) -> Self {
        Self(command.output().unwrap())
    }

    /// Asserts the exit status.
    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> Self {
        assert_eq!(self.0.status.code(), Some(status), "stderr: {}", self.stderr());
        self
    }

    /// Asserts success.
    #[track_caller]
    pub(crate) fn ok(self) -> Self {
        self.exits(0)
    }

    /// Asserts exit status 2 and a message that holds `words`.
    #[track_caller]
    pub(crate) fn refused(self, words: &str) -> Self {
        self.exits(2).says(words)
    }

    /// Asserts that stderr holds `words`.
    #[track_caller]
    pub(crate) fn says(self, words: &str) -> Self {
        assert!(self.stderr().contains(words), "no {words:?} in: {}", self.stderr());
        self
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0.stdout
    }

    /// Stdout as little-endian 16-bit numbers.
    pub(crate) fn heights(&self) -> Vec<i16> {
        self.bytes().as_chunks().0.iter().copied().map(i16::from_le_bytes).collect()
    }

    pub(crate) fn stdout(&self) -> String {
        String::from_utf8(self.0.stdout.clone()).unwrap()
    }

    pub(crate) fn stderr(&self) -> String {
        String::from_utf8_lossy(&self.0.stderr).into_owned()
    }

    /// Stdout as one JSON value.
    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_slice(self.bytes()).unwrap()
    }
}
