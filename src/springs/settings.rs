use crate::settings::{Control, ValueSchema};

settings! {
    /// Where the two springs are anchored, on a road from 0 to 10, and how stiff they are.
    pub struct SpringsSettings {
        /// Where the car was expected to be, on a road from 0 to 10.
        expected: f64 = 2.5, number!(0, 10),
            Control::new("Expected").slider(0.0, 10.0, 0.1).ends("left", "right");
        /// The precision of that expectation, which is the stiffness of its spring.
        prior_precision: f64 = 1.0, number!(0.001, 1000),
            Control::new("Expectation’s precision").slider(0.1, 5.0, 0.0).ends("a hunch", "sure");
        /// Where the car is at first, which is what the sensor says.
        sensed: f64 = 7.5, number!(0, 10),
            Control::new("Sensed").slider(0.0, 10.0, 0.1).ends("left", "right");
        /// The precision of the sensor, which is the stiffness of its spring.
        sensor_precision: f64 = 2.0, number!(0.001, 1000),
            Control::new("Sensor’s precision").slider(0.1, 5.0, 0.0).ends("a poor sensor", "a sharp sensor");
        /// Whether the belief is held in place, so that the car moves instead.
        pinned: bool = false, ValueSchema::FLAG.live(), Control::new("Pin the belief");
    }
}

inputs! {
    /// What can be moved by hand.
    pub enum SpringsInput {
        /// Puts the belief there.
        Belief(f64) = "belief", number!(0, 10);
        /// Puts the car there, and so what the sensor says.
        Position(f64) = "position", number!(0, 10);
    }
}
