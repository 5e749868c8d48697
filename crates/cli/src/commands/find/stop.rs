//! Stopping a search early: on a signal, or when its time is up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use signal_hook::consts::{SIGINT, SIGTERM};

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
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_shutdown(signal, INTERRUPTED.into(), Arc::clone(&flag))?;
            signal_hook::flag::register(signal, Arc::clone(&flag))?;
        }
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

/// Reads `90s`, `10m` or `1h30m`. A bare number is seconds.
pub(super) fn duration(text: &str) -> Result<Duration> {
    let seconds = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = seconds.or_else(|| humantime::parse_duration(text).ok());
    let time = time.context("expected a time such as 30s, 10m or 1h30m")?;
    ensure!(!time.is_zero(), "a search needs some time, such as 30s");
    Ok(time)
}
