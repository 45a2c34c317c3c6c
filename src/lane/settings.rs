use crate::settings::{Control, ValueSchema};

settings! {
    /// The wind, the sensor, and the driver's perception and action.
    pub struct LaneSettings {
        /// Whether the driver updates its belief from the sensor.
        perception: bool = true, ValueSchema::FLAG.live(), Control::new("Perception");
        /// Whether the driver steers.
        action: bool = true, ValueSchema::FLAG.live(), Control::new("Action");
        /// Multiplies the precision that the driver grants its sensor; 1 is just right.
        sensory_trust: f64 = 1.0, number!(1e-6, 1e6).live(),
            Control::new("Precision granted to the sensor").slider(0.001, 1000.0, 0.0).ends("far too little", "far too much");
        /// The standard deviation of the sensor's error.
        sensor_noise: f64 = 0.3, number!(0.001, 10).live(),
            Control::new("Sensor noise").slider(0.02, 1.0, 0.01).ends("clear", "foggy");
        /// The standard deviation of the wind's push in one step.
        wind: f64 = 0.01, number!(0, 1).live(),
            Control::new("Wind").slider(0.0, 0.05, 0.001).ends("calm", "stormy");
    }
}

inputs! {
    /// An input to a running lane simulation.
    pub enum LaneInput {
        /// Adds this to the car's sideways speed. The driver is not told.
        Gust(f64) = "gust", number!(-1, 1);
    }
}
