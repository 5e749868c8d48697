//! The GPU device: its buffers, and running a job through a chain of stages.
//!
//! A job is one submission, which ends by copying its survivors to a buffer of its own. The queue runs submissions in
//! order, so they share all other buffers, and any number of threads can wait for theirs while the card goes on.

use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, mpsc};

use wgpu::BufferUsages as Usage;

use super::shaders::{ACROSS, ShaderStage};
use crate::find::prefilter::{MOST_SEEDS, SeedLattice};

type GpuError = Box<dyn Error + Send + Sync>;

/// The most low parts in a job.
pub(super) const MOST_LOWS: u32 = 1 << 20;
/// The bytes ahead of a job's low parts, and the words ahead of a list's numbers, as `lists.wgsl` lays them out.
const JOB_HEAD: u64 = 32;
const LIST_HEAD: usize = 6;
/// The place of a list's length among those words.
const COUNT: usize = 3;
/// How many survivors are fetched with their count, until a job has had more.
const FIRST_ROOM: u32 = 1 << 12;

const NO_CARD: &str = "no graphics card was found that has 64-bit integers\n\
    hint: install the card's Vulkan driver (macOS needs none), or leave out --gpu";

pub(super) struct Card {
    device: wgpu::Device,
    /// Locked from a job's upload to its submission.
    queue: Mutex<wgpu::Queue>,
    /// The first error that the driver has reported. After one, no answer can be trusted.
    fault: Arc<OnceLock<String>>,
    job: wgpu::Buffer,
    /// Two lists of seed numbers. Each stage reads one and writes the other, in turn.
    lists: [wgpu::Buffer; 2],
    bindings: [wgpu::BindGroup; 2],
    layout: wgpu::PipelineLayout,
    /// How many survivors a job makes room for, and the buffers that earlier jobs have left.
    room: AtomicU32,
    spare_results: Mutex<Vec<wgpu::Buffer>>,
}

/// A compiled [`ShaderStage`].
#[derive(Clone)]
pub(super) struct Stage {
    pipeline: wgpu::ComputePipeline,
    row: u32,
    /// The head of an empty list for this stage to read.
    empty_list: wgpu::Buffer,
}

/// The seeds of one job.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) seeds: SeedLattice<'a>,
    /// Whether each is put through the last step of SplitMix64.
    pub(super) is_scrambled: bool,
}

/// The fastest kind of GPU that has 64-bit integers, among those that the environment variables allow.
fn best_adapter() -> Option<wgpu::Adapter> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let wanted = std::env::var("WGPU_ADAPTER_NAME").unwrap_or_default().to_lowercase();
    let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all())).into_iter();
    let suits = |adapter: &wgpu::Adapter| {
        adapter.features().contains(wgpu::Features::SHADER_INT64)
            && adapter.get_info().name.to_lowercase().contains(&wanted)
    };
    adapters.filter(suits).min_by_key(|adapter| match adapter.get_info().device_type {
        wgpu::DeviceType::DiscreteGpu => 0,
        wgpu::DeviceType::Cpu => 2,
        _ => 1,
    })
}

fn buffer(device: &wgpu::Device, size: u64, usage: Usage) -> wgpu::Buffer {
    let usage = usage | Usage::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The bytes of a list with so many numbers.
fn list_size(numbers: u32) -> u64 {
    4 * (LIST_HEAD as u64 + u64::from(numbers))
}

impl Card {
    /// Opens the best GPU, and returns its name too.
    pub(super) fn open() -> Result<(String, Self), GpuError> {
        let adapter = best_adapter().ok_or(NO_CARD)?;
        let needs = wgpu::DeviceDescriptor { required_features: wgpu::Features::SHADER_INT64, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&needs)).map_err(failed)?;
        let fault = Arc::new(OnceLock::new());
        let reported = Arc::clone(&fault);
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| _ = reported.set(error.to_string())));
        let reported = Arc::clone(&fault);
        device.set_device_lost_callback(move |_, cause| {
            _ = reported.set(format!("it was lost. {cause}").trim().to_owned())
        });

        let job = buffer(&device, JOB_HEAD + 8 * u64::from(MOST_LOWS), Usage::STORAGE);
        let list_usage = Usage::STORAGE | Usage::INDIRECT | Usage::COPY_SRC;
        let lists = [(); 2].map(|()| buffer(&device, list_size(MOST_SEEDS), list_usage));
        let slot = |(binding, read_only)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Storage { read_only },
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        };
        let entries = &[(0, true), (1, true), (2, false)].map(slot);
        let slots = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
        let bindings = [0, 1].map(|read| {
            let entries = &[(0, &job), (1, &lists[read]), (2, &lists[1 - read])]
                .map(|(binding, buffer)| wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() });
            device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &slots, entries })
        });
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(&slots)], ..Default::default() };
        let layout = device.create_pipeline_layout(&layout);
        let (queue, room, spare_results) = (Mutex::new(queue), FIRST_ROOM.into(), Mutex::default());
        let card = Self { device, queue, fault, job, lists, bindings, layout, room, spare_results };
        card.check()?;
        Ok((adapter.get_info().name, card))
    }

    pub(super) fn compile(&self, stage: &ShaderStage) -> Result<Stage, GpuError> {
        self.guarded(|| {
            let source = wgpu::ShaderSource::Wgsl(stage.wgsl.as_str().into());
            let pipeline = self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: Some(&self.layout),
                module: &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions {
                    // No stage depends on a word that it has not written.
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: None,
            });
            let empty_list = buffer(&self.device, list_size(0), Usage::COPY_SRC);
            lock(&self.queue).write_buffer(&empty_list, 0, bytemuck::cast_slice(&[ACROSS, 0, 1, 0, stage.row, 0]));
            Ok(Stage { pipeline, row: stage.row, empty_list })
        })
    }

    /// The numbers of the seeds that pass every stage, ascending. `stages` must not be empty.
    pub(super) fn run(&self, stages: &[Stage], job: Job) -> Result<Vec<u32>, GpuError> {
        if job.seeds.len == 0 {
            return Ok(Vec::new());
        }
        self.guarded(|| {
            loop {
                let size = list_size(self.room.load(Ordering::Relaxed));
                let spare = lock(&self.spare_results).pop().filter(|result| result.size() >= size);
                let result = spare.unwrap_or_else(|| buffer(&self.device, size, Usage::MAP_READ));
                let (count, mut survivors) = self.read(&result, self.submit(stages, job, &result))?;
                lock(&self.spare_results).push(result);
                // Jobs grow fourfold at a time, so the next one seldom has to run twice.
                self.room.fetch_max((4 * count).next_power_of_two().min(MOST_SEEDS), Ordering::Relaxed);
                if survivors.len() == count as usize {
                    survivors.sort_unstable();
                    return Ok(survivors);
                }
            }
        })
    }

    fn submit(&self, stages: &[Stage], job: Job, result: &wgpu::Buffer) -> Option<wgpu::SubmissionIndex> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        for (turn, stage) in stages.iter().enumerate() {
            let reader = stages.get(turn + 1).unwrap_or(stage);
            encoder.copy_buffer_to_buffer(&reader.empty_list, 0, &self.lists[(turn + 1) % 2], 0, list_size(0));
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&stage.pipeline);
            pass.set_bind_group(0, &self.bindings[turn % 2], &[]);
            pass.dispatch_workgroups_indirect(&self.lists[turn % 2], 0);
        }
        let SeedLattice { lows, step, first, len } = job.seeds;
        encoder.copy_buffer_to_buffer(&self.lists[stages.len() % 2], 0, result, 0, result.size().min(list_size(len)));
        let commands = encoder.finish();

        let (turn, first_low) = (first / lows.len() as u64, first % lows.len() as u64);
        let queue = lock(&self.queue);
        queue.write_buffer(&self.job, 0, bytemuck::cast_slice(&[step.wrapping_mul(turn as i64), step]));
        let counts = [job.is_scrambled.into(), lows.len() as u32, first_low as u32];
        queue.write_buffer(&self.job, 16, bytemuck::cast_slice(&counts));
        queue.write_buffer(&self.job, JOB_HEAD, bytemuck::cast_slice(lows));
        let row = stages[0].row;
        queue.write_buffer(&self.lists[0], 0, bytemuck::cast_slice(&[ACROSS, len.div_ceil(row), 1, len, row, 1]));
        queue.submit([commands])
    }

    /// Waits for a job, and gives the count of its survivors and as many of them as its result has room for.
    fn read(&self, result: &wgpu::Buffer, job: Option<wgpu::SubmissionIndex>) -> Result<(u32, Vec<u32>), GpuError> {
        let (done, mapped) = mpsc::channel();
        result.map_async(wgpu::MapMode::Read, .., move |outcome| _ = done.send(outcome));
        self.check()?;
        self.device.poll(wgpu::PollType::Wait { submission_index: job, timeout: None }).map_err(failed)?;
        self.check()?;
        mapped.recv().map_err(failed)?.map_err(failed)?;
        let bytes = result.get_mapped_range(..).map_err(failed)?;
        let (head, numbers) = bytemuck::cast_slice::<u8, u32>(&bytes).split_at(LIST_HEAD);
        let read = (head[COUNT], numbers[..numbers.len().min(head[COUNT] as usize)].to_vec());
        drop(bytes);
        result.unmap();
        Ok(read)
    }

    /// Runs `work`, and fails if the driver has reported an error before or meanwhile. `wgpu` panics on a lost device.
    fn guarded<T>(&self, work: impl FnOnce() -> Result<T, GpuError>) -> Result<T, GpuError> {
        self.check()?;
        let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
            let cause =
                panic.downcast_ref::<String>().map_or("it was lost", |text| text.lines().last().unwrap_or(text));
            Err(failed(self.fault.get_or_init(|| cause.trim().to_owned())))
        });
        self.check().and(outcome)
    }

    fn check(&self) -> Result<(), GpuError> {
        self.fault.get().map_or(Ok(()), |fault| Err(failed(fault)))
    }

    #[cfg(test)]
    pub(super) fn lose(&self) {
        self.device.destroy();
    }
}

fn failed(cause: impl std::fmt::Display) -> GpuError {
    format!("the graphics card failed: {cause}\nhint: update its driver, or leave out --gpu").into()
}
