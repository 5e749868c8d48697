//! Data to stdout or a file; messages and progress to stderr.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use worldloom_render::RenderError;
use worldloom_save::{AtomicFile, SaveError};

/// Prints a line on stderr. Unlike `eprintln!`, it does not panic if nobody is listening.
macro_rules! note {
    ($($words:tt)*) => {{
        let _ = std::io::Write::write_fmt(&mut std::io::stderr(), format_args!("{}\n", format_args!($($words)*)));
    }};
}
pub(crate) use note;

/// Where a command's data goes.
pub(crate) type Output<'a> = &'a mut (dyn Write + Send);

/// Lets `write` fill the file at `path`, which appears only if all goes well, or else stdout.
///
/// An [`io::Error`] that comes back from `write` is taken to be the output's, and gets its name.
pub(crate) fn write_to(path: Option<&Path>, write: impl FnOnce(Output) -> Result<()>) -> Result<()> {
    let path = path.filter(|path| *path != Path::new("-"));
    let write_all = |out: Output| {
        // The buffer is no larger than a chunk's ids, which then pass through without a copy.
        let mut out = BufWriter::with_capacity(1 << 13, out);
        write(&mut out)?;
        Ok(out.flush()?)
    };
    let result: Result<()> = match path {
        Some(path) => AtomicFile::create(path).map_err(Into::into).and_then(|mut file| {
            write_all(&mut file)?;
            Ok(file.commit()?)
        }),
        None => stdout().map_err(Into::into).and_then(|mut stdout| write_all(&mut stdout)),
    };
    result.map_err(|error| match error.downcast::<io::Error>() {
        Ok(cause) => SaveError::io(path.unwrap_or(Path::new("stdout")))(cause).into(),
        Err(error) => error,
    })
}

/// The outcome of drawing into an [`Output`], with a failure to write left as one, for [`write_to`] to name.
pub(crate) fn drawn<T>(outcome: Result<T, RenderError>) -> Result<T> {
    match outcome {
        Err(RenderError::Io(cause)) => Err(cause.into()),
        other => Ok(other?),
    }
}

/// Stdout as a plain file. `io::stdout` searches all its input for line ends, which takes a fiftieth of the time of a
/// large job.
#[cfg(unix)]
fn stdout() -> io::Result<impl Write + Send> {
    std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned().map(std::fs::File::from)
}

/// The standard stdout, whose conversion of text a console needs on systems other than Unix.
#[cfg(not(unix))]
fn stdout() -> io::Result<impl Write + Send> {
    Ok(io::stdout())
}

/// Prints one line, or several, on stdout.
pub(crate) fn print(text: impl std::fmt::Display) -> Result<()> {
    write_to(None, |out| Ok(writeln!(out, "{text}")?))
}

/// Refuses to pour bytes that are not text into a terminal.
pub(crate) fn check_binary(path: Option<&Path>) -> Result<()> {
    ensure!(path.is_some() || !io::stdout().is_terminal(), "this output is not text\nhint: add -o FILE, or pipe it");
    Ok(())
}

/// Whether the reader of our output has gone, as `head` does.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(SaveError::Io { cause, .. }) if cause.kind() == io::ErrorKind::BrokenPipe)
}

/// A bar on stderr that counts `total` things, if that is a terminal. It clears itself when dropped.
pub(crate) fn progress(total: usize, things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:32} {human_pos}/{human_len} {msg}, {eta} left");
    let bar = ProgressBar::new(total as u64).with_message(things).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.expect("the template is valid"))
}

/// The header of a NumPy file in this shape, for any of NumPy's types.
pub(crate) fn npy_header_of(kind: &str, shape: &[u32]) -> Vec<u8> {
    const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
    let shape: String = shape.iter().map(|side| format!("{side}, ")).collect();
    let text = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({shape}), }}");
    let len = (MAGIC.len() + 2 + text.len() + 1).next_multiple_of(64) - MAGIC.len() - 2;
    [MAGIC, &(len as u16).to_le_bytes(), format!("{text:0$}\n", len - 1).as_bytes()].concat()
}
