//! One step of the backward pass: the Riccati recursion, as Gaussian message passing.

use super::objective::GoalPrior;
use super::trajectory::Transition;
use crate::inference::gaussian::State;

/// The posterior of one step's force, with the later forces marginalized out.
#[derive(Clone, Copy, Debug, Default)]
pub struct ForceCorrection {
    /// The change of the force if the step starts in its planned state.
    pub feedforward: f64,
    /// The further change per unit of deviation from the planned position.
    pub position_gain: f64,
    /// The further change per unit of deviation from the planned velocity.
    pub velocity_gain: f64,
    pub variance: f64,
}

/// A Gaussian message in information form, centered on the planned state. The cost of a deviation
/// (δx, δv) is ½·(xx·δx² + 2·xv·δx·δv + vv·δv²) + x·δx + v·δv.
#[derive(Clone, Copy, Debug, Default)]
pub struct BackwardMessage {
    xx: f64,
    xv: f64,
    vv: f64,
    x: f64,
    v: f64,
}

impl BackwardMessage {
    /// Returns the product with `goal` at `planned_state`. `position_precision` is the reciprocal
    /// of `goal.variance`.
    #[inline]
    pub fn multiply_by_goal(
        self,
        goal: &GoalPrior,
        position_precision: f64,
        planned_state: State,
    ) -> Self {
        let velocity_precision = position_precision * goal.velocity_weight;
        Self {
            xx: self.xx + position_precision,
            xv: self.xv,
            vv: self.vv + velocity_precision,
            x: self.x + position_precision * (planned_state.x - goal.position),
            v: self.v + velocity_precision * planned_state.y,
        }
    }

    /// Propagates the message from the end of `transition` to its start, with the force clamped to
    /// ±`force_bound`. `retention` is 1 − friction. Also returns the force's correction and the
    /// predicted reduction in cost.
    ///
    /// A force changes only the new velocity w, and the new position is x + w. The message is
    /// therefore rewritten in (x, w), the force is integrated out, and w is substituted by (x, v).
    /// That takes a third of the multiplications of the general matrix form.
    #[inline(always)]
    pub fn propagate_through(
        self,
        transition: &Transition,
        retention: f64,
        prior_precision: f64,
        force_bound: f64,
    ) -> (Self, ForceCorrection, f64) {
        let &Transition { force, gradient, hits_wall, exceeds_speed_limit, .. } = transition;
        if hits_wall {
            // The state after a collision is independent of the state before it.
            return Default::default();
        }
        if exceeds_speed_limit {
            // The velocity is clamped, so only the position terms propagate.
            let message = Self { xx: self.xx, x: self.x, ..Self::default() };
            return (message, ForceCorrection::default(), 0.0);
        }
        let mut xx = self.xx;
        let mut xw = self.xx + self.xv;
        let mut ww = self.xx + 2.0 * self.xv + self.vv;
        let w = self.x + self.v;

        let precision = ww + prior_precision;
        let variance = 1.0 / precision;
        let cost_slope = w + prior_precision * force;
        let optimal_force = force - cost_slope * variance;
        let clamped_force = optimal_force.clamp(-force_bound, force_bound);
        let feedforward = clamped_force - force;
        let cost_reduction = -feedforward * (cost_slope + 0.5 * feedforward * precision);
        let x = self.x + xw * feedforward;
        let w = w + ww * feedforward;

        let mut correction = ForceCorrection { feedforward, variance, ..Default::default() };
        // A saturated force has no feedback gain.
        if clamped_force == optimal_force {
            correction.position_gain = -(xw + ww * gradient) * variance;
            correction.velocity_gain = -ww * retention * variance;
            xx -= xw * xw * variance;
            xw *= prior_precision * variance;
            ww *= prior_precision * variance;
        }
        let cross_term = xw + gradient * ww;
        let message = Self {
            xx: xx + gradient * (xw + cross_term),
            xv: retention * cross_term,
            vv: retention * retention * ww,
            x: x + gradient * w,
            v: retention * w,
        };
        (message, correction, cost_reduction)
    }
}
