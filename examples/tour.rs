//! Runs each simulation with its default settings and prints the result: `cargo run --example
//! tour`.

use freewheel::{Job, Result, Run, Simulation};
use freewheel::{
    bandit::Bandit, car::MountainCar, grid::GridWorld, lane::Lane, maze::TMaze,
    perception::Perception,
};

fn run_steps<S: Simulation>(steps: u32) -> Result<Run<S>> {
    let mut run = Run::new(Default::default())?;
    run.step(steps)?;
    Ok(run)
}

fn main() -> Result {
    let report = run_steps::<MountainCar>(0)?.state().evaluate_outcome().complete();
    println!("car: {:?} at step {}, to {:.3}", report.outcome, report.step, report.position);

    let bandit = run_steps::<Bandit>(1000)?.observe();
    println!("bandit: shown {:?} times, with a regret of {:.1}", bandit.pulls, bandit.regret);

    println!("grid: {}", run_steps::<GridWorld>(100)?.observe().policy);

    let observation = run_steps::<Perception>(100)?.observe();
    println!(
        "perception: size {:.3}, free energy {:.3}, surprise {:.3}",
        observation.mean, observation.free_energy, observation.surprise
    );

    println!("lane: typically {:.2} off centre", run_steps::<Lane>(300)?.observe().wander);

    println!("maze: scored {} in 100 trials", run_steps::<TMaze>(300)?.observe().score);
    Ok(())
}
