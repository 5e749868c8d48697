//! Adds two ores of its own, one to the overworld and one to the Nether, and draws the ores under the land.
//!
//! `cargo run -p worldloom --example ore [FILE.png]`

mod picture;

use worldloom::prelude::features::OreFeature;
use worldloom::prelude::*;

const RUBY: Block = Block::new(200, 0);
const EMBER: Block = Block::new(3000, 5);
const AREA: ChunkArea = ChunkArea::new(40, 40, 6, 6);

fn gems(parts: &mut Parts) -> Result<(), WorldError> {
    parts.add_block(RUBY, BlockDef::new("ruby_ore", [224, 17, 95]))?;
    parts.add_block(EMBER, BlockDef::new("ember_ore", [255, 140, 0]).glowing(9))?;
    let (ruby, ember) = (OreFeature::new(RUBY, 8), OreFeature::new(EMBER, 14).replacing(Block::NETHERRACK));
    match parts.dimension() {
        Dimension::Overworld => parts.additions.push(Row::depth_span("ruby", 6, ruby, 0..32)),
        Dimension::Nether => parts.additions.push(Row::depth_average("ember", 4, ember, 40, 12)),
        Dimension::End => {}
    }
    Ok(())
}

fn stock() -> WorldBuilder {
    World::builder().game(Game::java(1, 6, 4)).seed(404)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let is_shown = |pos: BlockPos, block| pos.y == 0 || matches!(block, RUBY | Block::DIAMOND_ORE | Block::GOLD_ORE);
    picture::write("ore.png", &stock().modify(gems).build()?, AREA, is_shown)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks that the mod only turns `rock` into `ore`, and gives the height and the block light of each.
    fn veins(dimension: Dimension, rock: Block, ore: Block) -> Vec<(i32, u8)> {
        let lit = |builder: WorldBuilder| {
            builder.dimension(dimension).build().unwrap().chunks(AREA).unwrap().stage(Stage::Lit).collect().unwrap()
        };
        let mut found = Vec::new();
        for (before, after) in lit(stock()).iter().zip(lit(stock().modify(gems))) {
            let places = (0..128 * 256).map(|at| BlockPos::new(at % 16, at / 256, at / 16 % 16));
            for pos in places.filter(|pos| before.state(*pos) != after.state(*pos)) {
                assert_eq!((before.state(pos), after.state(pos)), (rock, ore));
                found.push((pos.y, after.light_at(pos).unwrap()[1]));
            }
        }
        assert!(found.len() > 300, "{}", found.len());
        found
    }

    #[test]
    fn rubies_replace_deep_stone_and_nothing_else_moves() {
        assert!(veins(Dimension::Overworld, Block::STONE, RUBY).iter().all(|(y, _)| *y < 34));
    }

    #[test]
    fn embers_glow_in_netherrack_around_their_height() {
        let embers = veins(Dimension::Nether, Block::NETHERRACK, EMBER);
        assert!(embers.iter().all(|(y, light)| (24..54).contains(y) && *light >= 9));
    }

    #[test]
    fn an_id_cannot_be_taken_twice() {
        let refusal = stock().modify(gems).modify(gems).build().unwrap_err();
        assert!(refusal.to_string().starts_with("the id 200 belongs to ruby_ore"), "{refusal}");
    }
}
