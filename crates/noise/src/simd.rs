//! The choice between the SIMD kernels and their scalar reference versions.
//!
//! A generator takes an [`Isa`] when it is made and keeps it, so a test can hold two of them side by side.

use std::sync::LazyLock;

use fearless_simd::Level;

/// The instruction set that a generator uses. Every choice gives the same bits.
#[derive(Clone, Copy, Debug)]
pub enum Isa {
    /// The scalar reference code: no SIMD and no shortcuts.
    Scalar,
    /// The fast paths, with this instruction set.
    Vector(Level),
}

impl Isa {
    /// The best instruction set that this processor has, or the one that `WORLDLOOM_SIMD` names if the processor has
    /// it: `scalar`, `baseline`, `avx2`, `avx512` or `neon`.
    pub fn detect() -> Self {
        static CHOSEN: LazyLock<Isa> = LazyLock::new(|| {
            let wanted = std::env::var("WORLDLOOM_SIMD").unwrap_or_default();
            let named = Isa::available().into_iter().find(|isa| isa.name().eq_ignore_ascii_case(&wanted));
            named.unwrap_or_else(|| Isa::Vector(Level::new()))
        });
        *CHOSEN
    }

    /// Every choice that this processor can run, slowest first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        let mut all = vec![Self::Scalar, Self::Vector(Level::baseline())];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        all.extend(best.as_avx2().map(|avx2| Self::Vector(Level::Avx2(avx2))));
        all.push(Self::Vector(best));
        all.dedup_by_key(|isa| isa.name());
        all
    }

    /// The instruction set's name, as `WORLDLOOM_SIMD` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Vector(Level::Avx512(_)) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Vector(Level::Avx2(_)) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Self::Vector(Level::Neon(_)) => "neon",
            Self::Vector(_) => "baseline",
        }
    }
}

impl Default for Isa {
    fn default() -> Self {
        Self::detect()
    }
}
