//! Stopping a search early: on a signal, or when its time is up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// The exit status that shells report for a program that Ctrl-C has ended.
pub(super) const INTERRUPTED: u8 = 130;

pub(super) struct Stop {
    pub(super) flag: Arc<AtomicBool>,
    start: Instant,
    time: Option<Duration>,
}

impl Stop {
    /// The first signal ends the search between two writes, and a second ends the program at once.
    pub(super) fn arm(time: Option<Duration>) -> Result<Self> {
        let (flag, start) = (Arc::new(AtomicBool::new(false)), Instant::now());
        set_on_signal(&flag)?;
        if let Some(time) = time {
            let flag = Arc::clone(&flag);
            std::thread::Builder::new().spawn(move || {
                std::thread::sleep(time);
                flag.store(true, Ordering::Relaxed);
            })?;
        }
        Ok(Self { flag, start, time })
    }

    pub(super) fn is_set(&self) -> bool {
        self.flag.load(Ordering::Relaxed)
    }

    pub(super) fn is_time_up(&self) -> bool {
        self.time.is_some_and(|time| self.start.elapsed() >= time)
    }
}

#[cfg(unix)]
fn set_on_signal(flag: &Arc<AtomicBool>) -> Result<()> {
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        signal_hook::flag::register_conditional_shutdown(signal, INTERRUPTED.into(), Arc::clone(flag))?;
        signal_hook::flag::register(signal, Arc::clone(flag))?;
    }
    Ok(())
}

/// Takes the console's own events, Ctrl-C and Ctrl-Break. A process has one handler, which serves its latest search.
#[cfg(windows)]
fn set_on_signal(flag: &Arc<AtomicBool>) -> Result<()> {
    static LATEST: std::sync::Mutex<Option<Arc<AtomicBool>>> = std::sync::Mutex::new(None);
    let latest = || LATEST.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    if latest().replace(Arc::clone(flag)).is_none() {
        ctrlc::set_handler(move || {
            if latest().as_ref().is_some_and(|flag| flag.swap(true, Ordering::Relaxed)) {
                std::process::exit(INTERRUPTED.into());
            }
        })?;
    }
    Ok(())
}

/// Reads `90s`, `10m` or `1h30m`. A bare number is seconds.
pub(super) fn duration(text: &str) -> Result<Duration> {
    let seconds = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = seconds.or_else(|| humantime::parse_duration(text).ok());
    let time = time.context("expected a time such as 30s, 10m or 1h30m")?;
    ensure!(!time.is_zero(), "a search needs some time, such as 30s");
    Ok(time)
}
