//! The chunks that are being worked on, and the steps that carve, decorate and light them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{OnceLock, PoisonError, RwLock};

use ahash::AHashMap;
use rayon::ScopeFifo;
use worldloom_model::{ChunkArea, ChunkPos, ChunkStatus};
use worldloom_modern_features::{LightMasks, LightNeighbour, ProtoChunk};

use super::finisher::Finisher;
use super::order::{PASSES, REACH, Window, nine_around};
use super::scope::Scope;
use crate::engine::ChunkSink;

#[derive(Default)]
struct Slot {
    /// The order keeps writers apart, so no thread ever waits for this lock.
    chunk: OnceLock<RwLock<ProtoChunk>>,
    masks: OnceLock<LightMasks>,
    /// The passes that are done or planned.
    passes: u8,
    /// The number of the last batch that works on the chunk.
    batch: usize,
    /// The place of the last step of that batch that holds the chunk.
    step: Option<usize>,
}

impl Slot {
    fn chunk(&self) -> &RwLock<ProtoChunk> {
        self.chunk.get().expect("a batch is carved before it is decorated")
    }
}

/// One window, which runs as soon as those before it have.
struct Step {
    window: Window,
    waits_for: AtomicUsize,
    followers: Vec<usize>,
}

/// The work that finishes some more chunks: first carving, then decoration, then light.
#[derive(Default)]
pub(super) struct Batch {
    number: usize,
    /// By the window of the first pass, since neighbours share corners, aquifers and tunnels.
    carved: BTreeMap<Window, Vec<ChunkPos>>,
    steps: Vec<Step>,
    given: Vec<ChunkPos>,
}

impl Batch {
    /// About how many chunks the batch works on.
    pub(super) fn size(&self) -> usize {
        self.given.len().max(self.carved.len() * 16)
    }
}

#[derive(Default)]
pub(super) struct Workshop {
    slots: AHashMap<ChunkPos, Slot>,
    batches: usize,
    /// The number of the last batch whose chunks were given.
    done: usize,
}

impl Workshop {
    pub(super) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn count_in(&self, area: ChunkArea) -> usize {
        self.slots.keys().filter(|pos| area.contains(**pos)).count()
    }

    pub(super) fn new_batch(&mut self) -> Batch {
        self.batches += 1;
        Batch { number: self.batches, ..Batch::default() }
    }

    /// Adds to the newest batch all that it takes to give one more chunk, and that no earlier batch does.
    pub(super) fn plan(&mut self, batch: &mut Batch, scope: &Scope, pos: ChunkPos) {
        let reach = u32::from(scope.status(pos) >= ChunkStatus::InitializeLight);
        ChunkArea::single(pos).grow(reach).positions().for_each(|pos| self.require(batch, scope, pos, PASSES));
        batch.given.push(pos);
    }

    fn require(&mut self, batch: &mut Batch, scope: &Scope, pos: ChunkPos, passes: u8) {
        let slot = self.slots.entry(pos).or_insert_with(|| {
            batch.carved.entry(Window::of(0, pos)).or_default().push(pos);
            Slot::default()
        });
        if std::mem::replace(&mut slot.batch, batch.number) != batch.number {
            slot.step = None;
        }
        for window in (slot.passes..passes).map(|pass| Window::of(pass, pos)) {
            if window.square().into_iter().any(|centre| scope.decorates(centre)) {
                window.area().positions().for_each(|pos| self.require(batch, scope, pos, window.pass));
                self.add_step(batch, window);
            }
        }
        self.slots.entry(pos).and_modify(|slot| slot.passes = slot.passes.max(passes));
    }

    fn add_step(&mut self, batch: &mut Batch, window: Window) {
        let place = batch.steps.len();
        let mut waits_for = 0;
        for pos in window.area().positions() {
            let slot = self.slots.entry(pos).or_default();
            slot.passes = window.pass + 1;
            if let Some(before) = slot.step.replace(place) {
                batch.steps[before].followers.push(place);
                waits_for += 1;
            }
        }
        batch.steps.push(Step { window, waits_for: waits_for.into(), followers: Vec::new() });
    }

    /// Carves one batch, decorates the one before it, and gives the chunks of the one before that, all at once.
    pub(super) fn work(&mut self, finisher: &Finisher, scope: &Scope, batches: &[Option<Batch>; 3], sink: ChunkSink) {
        let [carving, decorating, giving] = batches;
        let shift = Shift { slots: &self.slots, finisher, scope };
        let shift = &shift;
        // Chains of windows start first, and the shortest tasks come last, so that all threads end together.
        rayon::scope_fifo(|tasks| {
            let steps = decorating.as_ref().map_or(&[][..], |batch| &batch.steps);
            let ready = Vec::from_iter(steps.iter().filter(|step| step.waits_for.load(Ordering::Relaxed) == 0));
            for step in ready {
                tasks.spawn_fifo(move |tasks| shift.decorate(tasks, steps, step));
            }
            for tile in carving.iter().flat_map(|batch| batch.carved.values()) {
                tasks.spawn_fifo(move |_| shift.carve(tile));
            }
            for &pos in giving.iter().flat_map(|batch| &batch.given) {
                tasks.spawn_fifo(move |_| shift.give(pos, sink));
            }
        });
        self.done = giving.as_ref().map_or(self.done, |batch| batch.number);
    }

    /// Drops the chunks that neither a batch in hand nor any chunk of the areas `ahead` can need.
    pub(super) fn keep_for(&mut self, ahead: [ChunkArea; 2]) {
        self.slots.retain(|&pos, slot| {
            // No window holds a finished chunk again, so only its neighbours' light needs it.
            let reach = if slot.passes == PASSES { 1 } else { REACH + 1 };
            slot.batch > self.done || ahead.iter().any(|area| !area.is_empty() && area.grow(reach).contains(pos))
        });
    }
}

/// A workshop while its tasks run.
struct Shift<'a> {
    slots: &'a AHashMap<ChunkPos, Slot>,
    finisher: &'a Finisher,
    scope: &'a Scope<'a>,
}

impl Shift<'_> {
    fn carve(&self, tile: &[ChunkPos]) {
        for (&pos, carved) in tile.iter().zip(self.finisher.carve(tile)) {
            let stored = self.scope.stored().filter(|land| land.status(pos) >= ChunkStatus::Carvers);
            let chunk = match stored.and_then(|land| land.chunk(pos)) {
                Some(stored) => self.finisher.restore(carved, stored),
                None => carved,
            };
            self.slots[&pos].chunk.get_or_init(|| RwLock::new(chunk));
        }
    }

    fn decorate<'s>(&'s self, tasks: &ScopeFifo<'s>, steps: &'s [Step], step: &Step) {
        for centre in step.window.square().into_iter().filter(|&centre| self.scope.decorates(centre)) {
            let write = |pos| self.slots[&pos].chunk().write().unwrap_or_else(PoisonError::into_inner);
            self.finisher.decorate(nine_around(centre).map(write).each_mut().map(|chunk| &mut **chunk));
        }
        let followers = step.followers.iter().map(|&place| &steps[place]);
        let mut ready = Vec::from_iter(followers.filter(|step| step.waits_for.fetch_sub(1, Ordering::AcqRel) == 1));
        // This thread goes on with one of them, which would otherwise queue behind all the carving.
        let Some(next) = ready.pop() else { return };
        for step in ready {
            tasks.spawn_fifo(move |tasks| self.decorate(tasks, steps, step));
        }
        self.decorate(tasks, steps, next);
    }

    fn give(&self, pos: ChunkPos, sink: ChunkSink) {
        let read = |pos| self.slots[&pos].chunk().read().unwrap_or_else(PoisonError::into_inner);
        let status = self.scope.status(pos);
        let mut chunk = self.finisher.present(&read(pos), status);
        if status == ChunkStatus::Full && self.scope.stored_status(pos) < ChunkStatus::Spawn {
            chunk.entities.extend(self.finisher.first_animals(&read(pos)));
        }
        if status >= ChunkStatus::InitializeLight {
            let nine = nine_around(pos).map(read);
            chunk.light = Some(self.finisher.light(&nine.each_ref().map(|chunk| LightNeighbour {
                chunk,
                masks: self.slots[&chunk.pos()].masks.get_or_init(|| LightMasks::of(chunk)),
                shines: status == ChunkStatus::Full || self.scope.is_full(chunk.pos()),
            })));
        }
        sink(Cow::Owned(chunk));
    }
}
