//! Times cases through the crate, for `npm run bench`: the JSON file named by `BENCH_CASES`, or
//! 100 steps of each simulation. It prints the median milliseconds of each, one to a line.

use freewheel::{Run, Simulation, each_simulation};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::hint::black_box;
use std::time::Instant;

fn time_case<S: Simulation<Settings: DeserializeOwned>>(case: &Value) {
    if case["simulation"] != S::NAME {
        return;
    }
    let settings: S::Settings = serde_json::from_value(case["settings"].clone()).expect("settings");
    let steps = serde_json::from_value(case["steps"].clone()).expect("a number of steps");
    let (mut durations_ms, case_start) = (Vec::new(), Instant::now());
    while durations_ms.len() < 5 || case_start.elapsed().as_millis() < 400 {
        let start = Instant::now();
        let mut run = Run::<S>::new(settings.clone()).expect("valid settings");
        run.seek(steps).expect("a valid step");
        black_box(run.observe());
        durations_ms.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    durations_ms.sort_by(f64::total_cmp);
    println!("{} {}", S::NAME, durations_ms[durations_ms.len() / 2]);
}

fn create_default_case<S: Simulation>() -> Value {
    json!({ "simulation": S::NAME, "settings": {}, "steps": 100 })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let cases: Vec<Value> = match std::env::var_os("BENCH_CASES") {
        Some(path) => serde_json::from_slice(&std::fs::read(path)?)?,
        None => each_simulation!(create_default_case).into(),
    };
    for case in &cases {
        each_simulation!(time_case, case);
    }
    Ok(())
}
