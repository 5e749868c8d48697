//! The pieces that a save holds half built.
//!
//! The game may have run their windows in another order than a replay does, and so have decided otherwise. The stored
//! blocks tell what it decided.

use std::collections::BTreeMap;

use ahash::{AHashMap, AHashSet};
use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos, BoundingBox, Chunk, ChunkPos, PieceState};
use worldloom_save::Save;
use worldloom_structures::SplitPiece;

use super::ledger::{WindowLedger, WindowState};
use super::stored;
use crate::classic::order::Pass;
use crate::{ExportError, Patch};

/// How far above or below its replay a stored house is sought.
const MOST_SHIFT: i32 = 24;

/// The half-built pieces whose stored part differs from a replay's, each with the state that fits the save.
#[derive(Default)]
pub(super) struct Begun(Vec<(SplitPiece, PieceState)>);

impl Begun {
    pub(super) fn survey(save: &Save, ledger: &WindowLedger) -> Result<Self, ExportError> {
        let state_of = |window| ledger.window(Pass::ALL[0], window);
        let has_run = |window| matches!(state_of(window), WindowState::Ran | WindowState::RanFirst);
        let touches_save = |window: &ChunkPos| Level::positions(*window).iter().any(|pos| ledger.is_stored(*pos));
        let due = ledger.written().filter(|window| state_of(*window) == WindowState::Due).filter(touches_save);
        let pieces = due.flat_map(|window| ledger.generator.structures.split_pieces(window));
        let pieces: BTreeMap<_, _> =
            pieces.filter(|piece| piece.windows.positions().any(has_run)).map(|it| (it.id.clone(), it)).collect();

        let mut corrected = Vec::new();
        for piece in pieces.into_values() {
            let chunks: AHashSet<_> = piece.windows.positions().flat_map(Level::positions).collect();
            let stored = stored::read(save, ledger, chunks.iter().copied())?;
            let replay = Self::default().replay(ledger, &chunks);
            let mut replayed = PieceState::default();
            replay.chunks.values().filter_map(|it| it.handover.pieces.get(&piece.id)).for_each(|it| replayed.merge(it));

            let built = cells(piece.bounds.offset(0, replayed.lift, 0));
            let built: Vec<_> = built.filter(|pos| has_run(pos.offset(-8, 0, -8).chunk())).collect();
            let state = as_stored(&replayed, &built, &replay, &stored);
            if state != replayed {
                corrected.push((piece, state));
            }
        }
        Ok(Self(corrected))
    }

    /// These chunks after the windows that the save has had, with its houses at their stored heights.
    pub(super) fn replay<'a>(&self, ledger: &WindowLedger<'a>, wanted: &AHashSet<ChunkPos>) -> Patch<'a> {
        let has_run = |pass, window| ledger.window(pass, window) == WindowState::Ran;
        let fix_heights =
            |land: &mut Patch| self.correct(land, |state, fit| (state.ground, state.lift) = (fit.ground, fit.lift));
        let mut land = Patch::replayed(ledger.generator, ledger.spawn, wanted, &has_run, fix_heights);
        self.correct(&mut land, |state, fit| state.spawners.clone_from(&fit.spawners));
        land
    }

    /// Lets `change` bring each piece's state in each of its chunks closer to the one that fits the save.
    fn correct(&self, land: &mut Patch, change: impl Fn(&mut PieceState, &PieceState)) {
        for (piece, fit) in &self.0 {
            for pos in piece.windows.positions().flat_map(Level::positions) {
                land.chunks.entry(pos).and_modify(|chunk| change(chunk.handover.pieces.entry(&piece.id), fit));
            }
        }
    }
}

fn cells(BoundingBox { min, max }: BoundingBox) -> impl Iterator<Item = BlockPos> {
    let columns = (min.x..=max.x).flat_map(move |x| (min.z..=max.z).map(move |z| (x, z)));
    columns.flat_map(move |(x, z)| (min.y..=max.y).map(move |y| BlockPos::new(x, y, z)))
}

/// A replay's state with the save's height or spawner. `built` are the cells of the replayed piece whose windows have run.
fn as_stored(
    replayed: &PieceState,
    built: &[BlockPos],
    replay: &Patch,
    stored: &AHashMap<ChunkPos, Chunk>,
) -> PieceState {
    let in_save = |pos: BlockPos| stored.get(&pos.chunk()).map(|chunk| chunk.block(pos));
    let mut state = replayed.clone();
    if let Some(ground) = replayed.ground {
        let blocks = built.iter().filter_map(|&pos| Some((pos, replay.get(pos.chunk())?.block(pos))));
        let blocks: Vec<_> = blocks.filter(|(_, block)| *block != Block::AIR).collect();
        let misses =
            |shift| blocks.iter().filter(|(pos, block)| in_save(pos.offset(0, shift, 0)) != Some(*block)).count();
        let best = (-MOST_SHIFT..=MOST_SHIFT).min_by_key(|&shift| (misses(shift), shift.abs()));
        // Where players have left less than half of the house, the replay is the better guess.
        let shift = best.filter(|&shift| 2 * misses(shift) < blocks.len()).unwrap_or(0);
        state.ground = Some(ground + shift);
        state.lift += shift;
    } else if let Some(&spawner) = built.iter().find(|pos| in_save(**pos) == Some(Block::SPAWNER)) {
        state.spawners = [spawner].into();
    }
    state
}
