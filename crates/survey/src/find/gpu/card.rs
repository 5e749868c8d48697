//! The GPU device: its buffers, and running a job through the shader stages.

use std::error::Error;
use std::sync::{Arc, OnceLock, mpsc};

use wgpu::{BufferUsages as Usage, CommandEncoder};

use super::shaders::{ACROSS, ShaderStage};
use crate::find::Seeds;
use crate::find::seeds::Sequence;

type GpuError = Box<dyn Error + Send + Sync>;

/// The most seeds in a job, and in a job whose seeds must be uploaded as a list.
const MOST_SEEDS: u32 = 1 << 24;
const MOST_LISTED: u32 = 1 << 20;
/// The bytes ahead of a job's seeds and of a list's numbers, as `lists.wgsl` lays them out.
const JOB_HEAD: u64 = 24;
const LIST_HEAD: u64 = 16;

const NO_CARD: &str = "no graphics card was found that has 64-bit integers\n\
    hint: install the card's Vulkan driver (macOS needs none), or leave out --gpu";

pub(super) struct Card {
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// The first error that the driver has reported. After one, no answer can be trusted.
    fault: Arc<OnceLock<String>>,
    job: wgpu::Buffer,
    /// Two lists of seed numbers. Each stage reads one and writes the other, in turn.
    lists: [wgpu::Buffer; 2],
    empty_list: wgpu::Buffer,
    stages: Vec<(wgpu::ComputePipeline, wgpu::BindGroup)>,
    first_row: u32,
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

impl Card {
    /// Opens the best GPU, compiles `stages` for it, and returns its name too. `stages` must not be empty.
    pub(super) fn open(stages: &[ShaderStage]) -> Result<(String, Self), GpuError> {
        let adapter = best_adapter().ok_or(NO_CARD)?;
        let needs = wgpu::DeviceDescriptor { required_features: wgpu::Features::SHADER_INT64, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&needs)).map_err(failed)?;
        let fault = Arc::new(OnceLock::new());
        let reported = Arc::clone(&fault);
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| _ = reported.set(error.to_string())));

        let job = buffer(&device, JOB_HEAD + 8 * u64::from(MOST_LISTED), Usage::STORAGE);
        let list_usage = Usage::STORAGE | Usage::INDIRECT | Usage::COPY_SRC;
        let lists = [(); 2].map(|()| buffer(&device, LIST_HEAD + 4 * u64::from(MOST_SEEDS), list_usage));
        let empty_list = buffer(&device, LIST_HEAD, Usage::COPY_SRC);
        queue.write_buffer(&empty_list, 0, bytemuck::cast_slice(&[ACROSS, 0, 1, 0]));
        let compile = |(turn, stage): (usize, &ShaderStage)| {
            let wgsl = stage.wgsl(turn == 0, stages.get(turn + 1));
            compile(&device, wgsl, [&job, &lists[turn % 2], &lists[(turn + 1) % 2]])
        };
        let (first_row, stages) = (stages[0].row(), stages.iter().enumerate().map(compile).collect());
        let card = Self { device, queue, fault, job, lists, empty_list, stages, first_row };
        card.check()?;
        Ok((adapter.get_info().name, card))
    }

    pub(super) fn most_seeds(sequence: &Sequence) -> u32 {
        if matches!(sequence, Sequence::Listed { .. } | Sequence::Scrambled32 { .. } | Sequence::Solved(_)) {
            MOST_LISTED
        } else {
            MOST_SEEDS
        }
    }

    /// The indices in `seeds` of those that pass every stage, in no particular order.
    pub(super) fn run(&self, seeds: &Seeds) -> Result<Vec<u32>, GpuError> {
        let count = seeds.len() as u32;
        let job = match *seeds.sequence() {
            Sequence::Stepped { first, step } => vec![0, first, step],
            Sequence::Scrambled { first } => vec![1, first as i64, 1],
            Sequence::Listed { .. } | Sequence::Scrambled32 { .. } | Sequence::Solved(_) => {
                [2, 0, 0].into_iter().chain(seeds.iter()).collect()
            }
        };
        self.queue.write_buffer(&self.job, 0, bytemuck::cast_slice(&job));
        let head = [ACROSS, count.div_ceil(self.first_row), 1, count];
        self.queue.write_buffer(&self.lists[0], 0, bytemuck::cast_slice(&head));

        let mut encoder = self.device.create_command_encoder(&Default::default());
        for (turn, (pipeline, bindings)) in self.stages.iter().enumerate() {
            encoder.copy_buffer_to_buffer(&self.empty_list, 0, &self.lists[(turn + 1) % 2], 0, LIST_HEAD);
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, bindings, &[]);
            pass.dispatch_workgroups_indirect(&self.lists[turn % 2], 0);
        }
        match self.read(encoder, 0, 4)?[3] {
            0 => Ok(Vec::new()),
            passed => self.read(self.device.create_command_encoder(&Default::default()), LIST_HEAD, passed),
        }
    }

    /// Runs the commands, and then gives some words of the last stage's list.
    fn read(&self, mut encoder: CommandEncoder, offset: u64, words: u32) -> Result<Vec<u32>, GpuError> {
        let (copy, (done, mapped)) = (buffer(&self.device, 4 * u64::from(words), Usage::MAP_READ), mpsc::channel());
        encoder.copy_buffer_to_buffer(&self.lists[self.stages.len() % 2], offset, &copy, 0, copy.size());
        self.queue.submit([encoder.finish()]);
        copy.map_async(wgpu::MapMode::Read, .., move |result| _ = done.send(result));
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(failed)?;
        self.check()?;
        mapped.recv().map_err(failed)?.map_err(failed)?;
        Ok(bytemuck::pod_collect_to_vec(&copy.get_mapped_range(..).map_err(failed)?))
    }

    fn check(&self) -> Result<(), GpuError> {
        self.fault.get().map_or(Ok(()), |fault| Err(failed(fault)))
    }
}

fn failed(cause: impl std::fmt::Display) -> GpuError {
    format!("the graphics card failed: {cause}\nhint: update its driver, or leave out --gpu").into()
}

fn compile(
    device: &wgpu::Device,
    wgsl: String,
    buffers: [&wgpu::Buffer; 3],
) -> (wgpu::ComputePipeline, wgpu::BindGroup) {
    let source = wgpu::ShaderSource::Wgsl(wgsl.into());
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let entry =
        |binding: u32| wgpu::BindGroupEntry { binding, resource: buffers[binding as usize].as_entire_binding() };
    let layout = pipeline.get_bind_group_layout(0);
    let bindings = wgpu::BindGroupDescriptor { label: None, layout: &layout, entries: &[0, 1, 2].map(entry) };
    let bindings = device.create_bind_group(&bindings);
    (pipeline, bindings)
}
