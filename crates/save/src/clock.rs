//! The time. In a browser the standard library has no clock, so there it is the import `worldloom.now`.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
mod source {
    pub use std::time::Instant;
    use std::time::{Duration, SystemTime};

    pub(super) fn since_1970() -> Duration {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod source {
    use std::ops::{Add, Sub};
    use std::time::Duration;

    #[expect(unsafe_code, reason = "an import can be declared in no other way")]
    #[link(wasm_import_module = "worldloom")]
    unsafe extern "C" {
        /// Unix milliseconds, which never run backward.
        safe fn now() -> f64;
    }

    pub(super) fn since_1970() -> Duration {
        Duration::from_secs_f64(now() / 1000.0)
    }

    /// Stands in for [`std::time::Instant`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Instant(Duration);

    impl Instant {
        pub fn now() -> Self {
            Self(since_1970())
        }

        pub fn elapsed(&self) -> Duration {
            Self::now() - *self
        }

        pub fn saturating_duration_since(&self, earlier: Self) -> Duration {
            *self - earlier
        }
    }

    impl Add<Duration> for Instant {
        type Output = Self;

        fn add(self, later: Duration) -> Self {
            Self(self.0 + later)
        }
    }

    impl Sub for Instant {
        type Output = Duration;

        fn sub(self, earlier: Self) -> Duration {
            self.0.saturating_sub(earlier.0)
        }
    }
}

pub use self::source::Instant;

/// The time as saves hold it, in Unix milliseconds.
pub(crate) fn now() -> i64 {
    source::since_1970().as_millis() as i64
}
