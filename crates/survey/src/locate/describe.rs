//! The variants and the pieces of a structure whose position is known.

use worldloom_model::{BlockKind, BlockPos, Chunk, ChunkArea, Dimension, Era};
use worldloom_structures::placement::Placement;
use worldloom_structures::placement::variants::{self, Answer, BASTION_TYPES};
use worldloom_world::World;

use super::blocks::scan;
use super::variants::{Variant, VariantDef, VariantValues};
use super::{Piece, Place, assembled};

const FRAMES: u32 = 12;
/// The bit of a numbered frame's data that holds its eye.
const EYE: u8 = 4;
/// How far an End portal's frames lie from the middle of its room, at most.
const PORTAL_REACH: i32 = 8;

const EYES: VariantDef = VariantDef::new("eyes", VariantValues::UpTo(FRAMES));
const TYPE: VariantDef = VariantDef::new("type", VariantValues::Names(&BASTION_TYPES));
const SMITHY: VariantDef = VariantDef::new("smithy", VariantValues::Flag);
const ZOMBIES: VariantDef = VariantDef::new("zombies", VariantValues::Flag);
const BASEMENT: VariantDef = VariantDef::new("basement", VariantValues::Flag);
const SHIP: VariantDef = VariantDef::new("ship", VariantValues::Flag);

/// How much is told of each structure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Position,
    /// The variants that take microseconds.
    Quick,
    /// Those too that take blocks, or the assembly of a village.
    Whole,
}

/// Whether the game's own rules give this world's variants.
fn has_stock_variants(world: &World) -> bool {
    world.has_stock_structures() && !world.options().game.profile().is_finite
}

/// Whether a stronghold's eyes are read from its blocks, as the games before 1.13 draw them while they populate.
fn has_eyes_in_blocks(world: &World) -> bool {
    world.has_blocks() && world.options().game.profile().has_end
}

/// The variants of a kind of structure that this world has.
pub(super) fn known(world: &World, kind: &str) -> Vec<VariantDef> {
    let (options, chunk) = (world.options(), Default::default());
    let (game, is_stock) = (options.game, has_stock_variants(world));
    let has = match kind {
        "stronghold" => {
            let by_seed = || variants::stronghold(options, 0, chunk).is_some_and(|it| it.eyes.is_some());
            vec![(EYES, has_eyes_in_blocks(world) || is_stock && by_seed())]
        }
        "village" => {
            let village =
                is_stock.then(|| variants::village(options, 0, world.shared_biome_source(), chunk, "village_plains"));
            let (zombies, smithy) = village.flatten().map_or((None, None), |it| (it.zombies, it.smithy));
            let is_laid_out = world.structures().kinds().contains(&kind) || assembled::starts(world).is_some();
            vec![(SMITHY, smithy.is_some() || is_laid_out), (ZOMBIES, zombies.is_some())]
        }
        "bastion_remnant" => vec![(TYPE, is_stock && variants::bastion_type(game, 0, chunk).is_some())],
        "igloo" => vec![(BASEMENT, is_stock && variants::igloo_has_basement(game, 0, chunk).is_some())],
        "end_city" => vec![(SHIP, is_stock && variants::end_city_has_ship(game, 0, chunk).is_some())],
        _ => Vec::new(),
    };
    has.into_iter().filter(|(_, has)| *has).map(|(variant, _)| variant).collect()
}

/// Fills in a structure's variants, and if `with_pieces` the pieces that its search did not lay out.
pub(super) fn describe(world: &World, place: &mut Place, detail: Detail, with_pieces: bool) {
    if with_pieces && place.pieces.is_empty() {
        place.pieces = assembled::pieces(world, &place.kind, place.chunk).unwrap_or_default();
    }
    let (game, seed, chunk) = (world.options().game, world.options().seed, place.chunk);
    match &*place.kind {
        _ if detail == Detail::Position => {}
        "stronghold" => stronghold(world, place, detail, with_pieces),
        "village" => village(world, place, detail),
        _ if !has_stock_variants(world) => {}
        "bastion_remnant" => {
            let name = variants::bastion_type(game, seed, chunk);
            place.note(TYPE, name.map(|value| Answer { value, is_exact: true }), Variant::Name);
        }
        "igloo" => place.note(BASEMENT, variants::igloo_has_basement(game, seed, chunk), Variant::Flag),
        "end_city" => place.note(SHIP, variants::end_city_has_ship(game, seed, chunk), Variant::Flag),
        _ => {}
    }
}

impl Place {
    fn note<T>(&mut self, variant: VariantDef, answer: Option<Answer<T>>, value: impl Fn(T) -> Variant) {
        let Some(answer) = answer else { return };
        self.variants.insert(variant.name, value(answer.value));
        if !answer.is_exact && !self.estimated.contains(&variant.name) {
            self.estimated.push(variant.name);
        }
    }
}

fn stronghold(world: &World, place: &mut Place, detail: Detail, with_pieces: bool) {
    if world.has_blocks() {
        let eyes = (detail == Detail::Whole && has_eyes_in_blocks(world)).then(|| eyes_in_blocks(world, place));
        // The draws follow those of other structures, which the order of population can move.
        return place.note(EYES, eyes.flatten().map(|value| Answer { value, is_exact: false }), Variant::Number);
    }
    let options = world.options();
    let laid_out = has_stock_variants(world).then(|| variants::stronghold(options, options.seed, place.chunk));
    let Some(laid_out) = laid_out.flatten() else { return };
    let BlockPos { x, y, z } = laid_out.portal;
    (place.landmark, place.has_portal_room) = (Some([x, y, z]), true);
    if !laid_out.is_exact && place.estimated.is_empty() {
        place.estimated.push("landmark");
    }
    place.note(EYES, laid_out.eyes, |eyes| Variant::Number(eyes.into()));
    if with_pieces && place.pieces.is_empty() && options.game.profile().era < Era::Density {
        place.pieces = laid_out.pieces.iter().map(Piece::from).collect();
    }
}

/// The frames with an eye about a stronghold's portal room, in a game of numbered blocks.
fn eyes_in_blocks(world: &World, place: &Place) -> Option<u32> {
    let room = world.structures().starts_in(&place.kind, ChunkArea::single(place.chunk)).first()?.landmark;
    let near = worldloom_model::Area::around(room.x, room.z, PORTAL_REACH as u32 + 1);
    let frames = |chunk: &Chunk| {
        let layers = (room.y - PORTAL_REACH..=room.y + PORTAL_REACH).flat_map(|y| chunk.layer(y));
        Vec::from_iter(layers.filter(|block| block.kind() == BlockKind::END_PORTAL_FRAME).map(|frame| frame.data()))
    };
    let frames = scan(world, near.chunks().intersection(world.border().chunks()), frames);
    (!frames.is_empty()).then(|| frames.iter().filter(|data| *data & EYE != 0).count() as u32)
}

fn village(world: &World, place: &mut Place, detail: Detail) {
    let (options, chunk) = (world.options(), ChunkArea::single(place.chunk));
    if has_stock_variants(world) {
        if place.style.is_empty() && world.ground_facts().is_some() {
            let starts = Placement::of(options, Dimension::Overworld, &place.kind).map(|it| world.starts(&it, chunk));
            place.style = starts.iter().flatten().next().map_or("", |start| start.variant);
        }
        // Before 1.14 even the quick variants take the village's layout.
        let is_wanted = detail == Detail::Whole || options.game.since(worldloom_model::Game::java(1, 14, 0));
        let village = is_wanted
            .then(|| variants::village(options, options.seed, world.shared_biome_source(), place.chunk, place.style));
        let village = village.flatten();
        place.note(ZOMBIES, village.and_then(|it| it.zombies), Variant::Flag);
        place.note(SMITHY, village.and_then(|it| it.smithy), Variant::Flag);
    }
    if detail == Detail::Whole && !place.variants.contains_key(SMITHY.name) {
        let laid_out =
            || Some(world.structures().starts_in(&place.kind, chunk).first()?.pieces.iter().map(Piece::from).collect());
        let pieces: Option<Vec<Piece>> = assembled::pieces(world, &place.kind, place.chunk).or_else(laid_out);
        let is_smithy = |piece: &Piece| piece.id == "ViS" || piece.template.as_deref().is_some_and(variants::is_smithy);
        let answer = pieces.map(|pieces| Answer { value: pieces.iter().any(is_smithy), is_exact: true });
        place.note(SMITHY, answer, Variant::Flag);
    }
}
