//! A classification that remembers its position, so that it can explain and draw itself.

use crate::{Result, State};
use amazon_chess::{Classification, Explanation, Setup, Side, Square, Variant, diagram::Diagram};

pub struct Map {
    pub sets: Classification,
    pub side: Side,
    setup: Setup,
    variant: Variant,
}

impl Map {
    pub fn new(&State { setup, variant, .. }: &State, side: Side) -> Result<Self> {
        Ok(Self { sets: setup.classify(side)?, side, setup, variant })
    }

    pub fn explain(&self, square: Square) -> Result<Explanation> {
        Ok(self.setup.explain(self.side, square)?)
    }

    pub fn diagram(&self) -> Result<Diagram> {
        Ok(Diagram::king_squares(&self.setup, self.side, &self.variant)?)
    }
}
