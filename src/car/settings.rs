//! The settings and inputs of the mountain car.

use super::terrain::Terrain;
use crate::inference::dynamics::Dynamics;
use crate::settings::{Control, ValueSchema};
use crate::{Error, Result};

choice! {
    /// Who drives.
    pub enum Driver {
        /// Active inference, run until it converges.
        Active = "active",
        /// The agent of RxInfer.jl's example, as published.
        RxInfer = "rxinfer",
        /// Full throttle, towards where the camp was when it set off.
        Naive = "naive",
        /// A person, through [`CarInput::Pedal`] or [`CarInput::Force`].
        Manual = "manual",
    }
}

impl Driver {
    /// Rejects `rxinfer` if `fog` is on.
    pub(super) fn validate_with_fog(self, fog: bool) -> Result {
        if fog && self == Self::RxInfer {
            let reason = "must be active, naive or manual in fog; received rxinfer, which needs a known hill";
            return Err(Error::new("agent", reason));
        }
        Ok(())
    }
}

/// The ranges of the two main sliders, which are also the axes of the outcome grid.
pub const HORIZON_SLIDER_RANGE: [f64; 2] = [5.0, 80.0];
pub const ENGINE_SLIDER_RANGE: [f64; 2] = [0.01, 0.08];

settings! {
    /// The car, its world and its driver.
    pub struct CarSettings {
        /// Who drives: active inference, RxInfer's published agent, full throttle, or you.
        agent: Driver = Driver::Active, Driver::SCHEMA.live(), Control::new("Driver");
        /// How many steps ahead the agent plans.
        horizon: usize = 50, integer!(2, 200).live(),
            Control::new("Horizon").slider(HORIZON_SLIDER_RANGE[0], HORIZON_SLIDER_RANGE[1], 1.0).ends("short-sighted", "far-sighted");
        /// The most speed that the engine can add in one step.
        engine_limit: f64 = 0.04, number!(0.002, 0.2).live(),
            Control::new("Engine limit").slider(ENGINE_SLIDER_RANGE[0], ENGINE_SLIDER_RANGE[1], 0.001).ends("weak", "strong");
        /// The share of its speed that the car loses in one step.
        friction: f64 = 0.1, number!(0, 0.9).live(),
            Control::new("Friction").slider(0.0, 0.3, 0.005).ends("ice", "mud");
        /// Where the car starts, at rest; the classic valley’s floor is at −0.5.
        start: f64 = -0.5, number!(-2, 2), Control::new("Start");
        /// Where the camp is.
        goal: f64 = 0.5, number!(-2, 2).live(), Control::new("Camp");
        /// Whether the agent expects the camp as soon as it can get there, or at its horizon.
        hurry: bool = true, ValueSchema::FLAG.live(), Control::new("Hurry");
        /// The standard deviation of the error in the position and velocity that the agent sees.
        sensor_noise: f64 = 0.0, number!(0, 0.2).live(),
            Control::new("Sensor noise").slider(0.0, 0.05, 0.001).ends("exact", "noisy");
        /// The ground, as 3 to 65 evenly spaced heights from −2 to 2, with a wall at each end; none for the classic hill.
        hill: Vec<f64> = Vec::new(), list!(number!(-4, 4), 0, 65).live(), Control::new("Hill");
        /// Whether the driver is not told the hill, and can only feel it.
        fog: bool = false, ValueSchema::FLAG, Control::new("Fog");
        /// In fog: whether the car learns the hill from its prediction errors.
        learning: bool = true, ValueSchema::FLAG.live(), Control::new("Learning");
        /// In fog: whether what the agent expects to learn counts in its choices.
        curiosity: bool = true, ValueSchema::FLAG.live(), Control::new("Curiosity");
        /// In fog: whether the driver does not know of the camp until it passes within 0.15 of it.
        hidden_camp: bool = false, ValueSchema::FLAG, Control::new("Hidden camp");
    }
}

impl CarSettings {
    pub(super) fn create_dynamics(&self, field: Terrain) -> Dynamics<Terrain> {
        let walls = field.walls();
        Dynamics {
            field,
            force_offset: 0.0,
            friction: self.friction,
            force_limit: self.engine_limit,
            speed_limit: f64::INFINITY,
            walls,
        }
    }
}

inputs! {
    /// An input to a running car.
    pub enum CarInput {
        /// Puts the car there, at rest.
        Position(f64) = "position", number!(-2, 2);
        /// Holds the manual driver's pedal there: −1 is full reverse and 1 full throttle.
        Pedal(f64) = "pedal", number!(-1, 1);
        /// Holds the manual driver's force there, as far as the engine limit allows.
        Force(f64) = "force", number!(f64::NEG_INFINITY, f64::INFINITY);
    }
}
