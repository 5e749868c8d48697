//! `--gpu`, in a program that has the feature and in one that lacks it.

use anyhow::Result;
use worldloom_survey::find::{Finder, Search};

/// The graphics card of a search, if it uses one.
#[derive(Default)]
pub(super) struct GpuChoice<'a> {
    #[cfg(feature = "gpu")]
    gpu: Option<worldloom_survey::find::Gpu<'a>>,
    finder: std::marker::PhantomData<&'a Finder>,
}

#[cfg(feature = "gpu")]
impl<'a> GpuChoice<'a> {
    pub(super) fn open(finder: &'a Finder) -> Result<Self> {
        use crate::output::note;

        // `wgpu` panics when the card is lost. The search catches that, and ends with an error that says so.
        let usual_report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if !panic.payload().downcast_ref::<String>().is_some_and(|text| text.starts_with("Error in Device::poll")) {
                usual_report(panic);
            }
        }));
        let gpu = finder.gpu()?;
        match &gpu {
            Some(gpu) => note!("on {}: {}", gpu.name(), gpu.tests().join("; ")),
            None => note!("note: no test of this query can run on a graphics card, so the processor does it all"),
        }
        Ok(Self { gpu, ..Self::default() })
    }

    pub(super) fn assist(&'a self, search: Search<'a>) -> Search<'a> {
        self.gpu.iter().fold(search, Search::gpu)
    }
}

#[cfg(not(feature = "gpu"))]
impl<'a> GpuChoice<'a> {
    pub(super) fn open(_: &'a Finder) -> Result<Self> {
        anyhow::bail!("this program was built without --gpu\nhint: install it again with `--features gpu`")
    }

    pub(super) fn assist(&self, search: Search<'a>) -> Search<'a> {
        search
    }
}
