//! The terrain: its height profile, and the force that its slope exerts.

mod brush;
mod classic;
mod hill;

pub use brush::{STROKE_PATH_SCHEMA, apply_brush, apply_stroke, round_height};
pub use hill::{Hill, get_knot_position};

use super::POSITION_SCHEMA;
use crate::Result;
use crate::inference::dynamics::{ForceField, TerrainForce};
use crate::settings::Validate;

/// The positions of a custom hill's walls.
pub const DEFAULT_RANGE: [f64; 2] = [-2.0, 2.0];
/// The classic hill has no walls. A run terminates when the car is further than this from 0.
pub const MAX_ABS_POSITION: f64 = 3.0;
/// The magnitude of the force on a slope of 1, in the units of the `hill` setting.
const GRAVITY: f64 = 0.05;

/// A true terrain, or an agent's estimate of one.
#[derive(Clone, Debug)]
pub enum Terrain {
    /// The valley and the hill of the published task.
    Classic,
    /// A piecewise cubic hill between two walls.
    Custom(Hill),
}

impl Terrain {
    /// The terrain that the `hill` setting describes.
    pub fn new(heights: &[f64]) -> Result<Self> {
        Self::with_range(DEFAULT_RANGE, heights)
    }

    /// Like [`Self::new`], with `heights` spread over `range`.
    pub(super) fn with_range(range: [f64; 2], heights: &[f64]) -> Result<Self> {
        if heights.is_empty() {
            return Ok(Self::Classic);
        }
        Hill::with_range(range, heights).map(Self::Custom)
    }

    /// Returns the height at `position`, which must be from −1000 to 1000. Its slope is minus the
    /// terrain force, except that it is constant beyond a wall.
    pub fn height(&self, position: f64) -> Result<f64> {
        Ok(self.height_at(position.validated(&POSITION_SCHEMA, "position")?))
    }

    /// [`Self::height`] without validation.
    pub(super) fn height_at(&self, position: f64) -> f64 {
        match self {
            Self::Classic => classic::compute_height(position),
            Self::Custom(hill) => hill.height_at(position),
        }
    }

    /// The positions of the walls, if there are any.
    pub fn walls(&self) -> Option<[f64; 2]> {
        if let Self::Custom(hill) = self { Some(hill.walls()) } else { None }
    }
}

impl ForceField for Terrain {
    #[inline(always)]
    fn compute_force(&self, position: f64) -> TerrainForce {
        match self {
            Self::Classic => classic::compute_force(position),
            Self::Custom(hill) => hill.compute_force(position),
        }
    }
}
