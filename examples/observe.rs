//! Prints any run's observation as JSON, as the JavaScript API would give it:
//! `cargo run --example observe -- MountainCar '{"horizon": 20}' 30`.

use freewheel::{Run, Simulation, each_simulation};
use serde::de::DeserializeOwned;
use std::error::Error;

fn print_observation<S: Simulation<Settings: DeserializeOwned>>(
    name: &str,
    settings: &str,
    steps: &str,
) -> Result<(), Box<dyn Error>> {
    if name == S::NAME {
        let mut run = Run::<S>::new(serde_json::from_str(settings)?)?;
        run.seek(steps.parse()?)?;
        println!("{}", serde_json::to_string(&run.observe())?);
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [name, settings, steps] = &args[..] else {
        return Err("usage: observe NAME SETTINGS STEPS".into());
    };
    each_simulation!(print_observation, name, settings, steps).into_iter().collect()
}
