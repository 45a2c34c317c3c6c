//! The valley and the hill of Ueltzhöffer (2017).

use super::{GRAVITY, MAX_ABS_POSITION};
use crate::inference::dynamics::TerrainForce;

/// Returns minus the slope of [`compute_height`].
#[inline]
pub fn compute_force(x: f64) -> TerrainForce {
    if x.abs() <= MAX_ABS_POSITION {
        return compute_unclamped_force(x);
    }
    // Only trial plans leave the bounds. The force is held constant there, or their states would
    // overflow.
    TerrainForce { gradient: 0.0, ..compute_unclamped_force(MAX_ABS_POSITION.copysign(x)) }
}

#[inline]
fn compute_unclamped_force(x: f64) -> TerrainForce {
    if x < 0.0 {
        return TerrainForce { force: -GRAVITY * (2.0 * x + 1.0), gradient: -2.0 * GRAVITY };
    }
    let squared = x * x;
    let radicand = 1.0 + 5.0 * squared;
    let inverse = 1.0 / radicand;
    // `sqrt` is correctly rounded on every platform, so it needs no libm.
    let inverse_root_cubed = inverse * inverse * radicand.sqrt();
    TerrainForce {
        force: -GRAVITY * ((1.0 + 6.0 * squared) * inverse_root_cubed + squared * squared / 16.0),
        gradient: -GRAVITY
            * x
            * (squared / 4.0 - (3.0 + 30.0 * squared) * inverse_root_cubed * inverse),
    }
}

pub fn compute_height(x: f64) -> f64 {
    if x < 0.0 {
        return GRAVITY * (x * x + x);
    }
    let root_five = 5.0_f64.sqrt();
    let asinh_term = libm::asinh(root_five * x);
    let second_integral =
        (asinh_term - root_five * x / (1.0 + 5.0 * x * x).sqrt()) / (5.0 * root_five);
    GRAVITY * (asinh_term / root_five + second_integral + libm::pow(x, 5.0) / 80.0)
}
