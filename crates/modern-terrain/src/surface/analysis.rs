//! The things that can be told of a rule without running it.

use super::rule::{Condition, Rule, Surface};
use crate::BiomeId;
use crate::palette::{Matter, Palette};

impl Surface {
    /// The rule without the parts that cannot apply where only these biomes are near.
    pub(crate) fn among(&self, biomes: &[BiomeId]) -> Rule {
        let mut rules = Vec::new();
        self.prune(&self.rule, biomes, &mut rules);
        sequence(rules)
    }

    fn prune(&self, rule: &Rule, biomes: &[BiomeId], out: &mut Vec<Rule>) {
        if matches!(out.last(), Some(Rule::Block(_) | Rule::Bands)) {
            return;
        }
        match rule {
            Rule::Block(_) | Rule::Bands => out.push(rule.clone()),
            Rule::Sequence(rules) => rules.iter().for_each(|rule| self.prune(rule, biomes, out)),
            Rule::If(condition, then) => match self.verdict(condition, biomes) {
                Some(true) => self.prune(then, biomes, out),
                Some(false) => {}
                None => {
                    let mut inner = Vec::new();
                    self.prune(then, biomes, &mut inner);
                    out.extend((!inner.is_empty()).then(|| Rule::If(condition.clone(), Box::new(sequence(inner)))));
                }
            },
        }
    }

    fn verdict(&self, condition: &Condition, biomes: &[BiomeId]) -> Option<bool> {
        match condition {
            Condition::Not(inner) => self.verdict(inner, biomes).map(|holds| !holds),
            Condition::Biome(set) => {
                let mut members = biomes.iter().map(|biome| self.biome_sets[*set][biome.index()]);
                members.next().filter(|first| members.all(|member| member == *first))
            }
            _ => None,
        }
    }
}

fn sequence(mut rules: Vec<Rule>) -> Rule {
    if rules.len() == 1 { rules.remove(0) } else { Rule::Sequence(rules) }
}

/// The ways in which a rule can change a column's height, and how far down it looks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effects {
    /// Whether it can give air or a fluid.
    pub(crate) opens: bool,
    /// Whether it can give air after a test of the slope, so that one column's slope can change another's.
    pub(crate) slope_clears: bool,
    reads_slope: bool,
    /// The most blocks, from a solid one down, that its tests of ceilings can tell apart.
    pub(crate) reach: usize,
}

impl Effects {
    pub(crate) fn of(rule: &Rule, palette: &Palette) -> Self {
        let mut effects = Self::default();
        effects.add(rule, palette);
        effects
    }

    fn add(&mut self, rule: &Rule, palette: &Palette) {
        match rule {
            Rule::Bands => {}
            Rule::Block(state) => {
                self.opens |= palette.matter(*state) != Matter::Solid;
                self.slope_clears |= self.reads_slope && palette.matter(*state) == Matter::Air;
            }
            Rule::Sequence(rules) => rules.iter().for_each(|rule| self.add(rule, palette)),
            Rule::If(condition, then) => {
                self.add_condition(condition);
                self.add(then, palette);
            }
        }
    }

    fn add_condition(&mut self, condition: &Condition) {
        match *condition {
            Condition::Not(ref inner) => self.add_condition(inner),
            Condition::Steep => self.reads_slope = true,
            Condition::StoneDepth { ceiling: true, offset, add_surface_depth, secondary_depth_range } => {
                let bounded = !add_surface_depth && secondary_depth_range == 0;
                self.reach = self.reach.max(if bounded { (offset + 1).max(0) as usize } else { usize::MAX });
            }
            _ => {}
        }
    }
}
