use crate::settings::Control;

choice! {
    /// How a size causes a sensation.
    pub enum Link {
        /// The light reflected grows with the area: g(v) = v².
        Square = "square",
        /// g(v) = v, for which a Gaussian belief can be exact.
        Linear = "linear",
    }
}

settings! {
    /// The observer's model and what it senses.
    pub struct PerceptionSettings {
        /// The size that the observer expects before looking.
        prior_mean: f64 = 3.0, number!(-100, 100),
            Control::new("Expected size").slider(0.0, 5.0, 0.1).ends("small", "large");
        /// How unsure that expectation is, as a variance.
        prior_variance: f64 = 1.0, number!(0.0001, 10000),
            Control::new("Prior variance").slider(0.01, 10.0, 0.0).ends("stubborn", "open-minded");
        /// The light that reaches the eye.
        sensation: f64 = 2.0, number!(-100, 100),
            Control::new("Light sensed").slider(0.0, 16.0, 0.1).ends("dim", "bright");
        /// How noisy the eye is taken to be, as a variance.
        sensory_variance: f64 = 1.0, number!(0.0001, 10000),
            Control::new("Sense variance").slider(0.01, 100.0, 0.0).ends("sharp eyes", "fog");
        /// Whether the light grows with the square of the size, or with the size itself.
        link: Link = Link::Square, Link::SCHEMA, Control::new("Light grows with");
    }
}

inputs! {
    /// What can be done to the belief.
    pub enum PerceptionInput {
        /// Moves the belief's centre there.
        Mean(f64) = "mean", number!(-1000, 1000);
        /// Gives the belief this variance.
        Variance(f64) = "variance", number!(1e-12, 1e6);
    }
}
