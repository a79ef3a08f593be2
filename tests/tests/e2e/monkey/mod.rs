//! A seeded monkey that does random things to the editor, with all its plugins. docs/fuzzing.md says how to run it.

mod arguments;
mod chores;
mod commands;
mod coverage;
mod dice;
mod edits;
mod episode;
mod files;
mod keeper;
mod ledger;
mod playing;
mod shipping;
mod strokes;
mod values;

use coverage::Coverage;

/// An episode is short, so that its scene stays small and a failure is quick to replay.
const EPISODE_STEPS: u64 = 200;
const USUAL_STEPS: u64 = 1_000;
/// The one below, which runs each episode in a copy of itself.
const TEST: &str = "monkey::random_work_never_panics_and_always_undoes_reopens_and_recovers";

fn number_in(variable: &str) -> Option<u64> {
    std::env::var(variable).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{variable} must be a number")))
}

#[test]
fn random_work_never_panics_and_always_undoes_reopens_and_recovers() {
    if let Some(seed) = number_in(keeper::EPISODE) {
        return episode::run(seed, EPISODE_STEPS);
    }
    let first = number_in("MAQUETTE_MONKEY_SEED").unwrap_or(1);
    let steps = number_in("MAQUETTE_MONKEY_STEPS").unwrap_or(USUAL_STEPS);
    let (mut coverage, mut clean, mut failed) = (Coverage::default(), 0, Vec::new());
    for seed in first..first + steps.div_ceil(EPISODE_STEPS) {
        match keeper::watch(seed, &mut coverage) {
            Ok(steps) => clean += steps,
            Err(account) => {
                println!(
                    "{account}\nReplay it with MAQUETTE_MONKEY_SEED={seed} MAQUETTE_MONKEY_STEPS={EPISODE_STEPS}\n"
                );
                failed.push(seed);
            }
        }
    }
    println!("{clean} steps in clean episodes\n{coverage}");
    assert!(failed.is_empty(), "the episodes with these seeds failed: {failed:?}");
    if steps >= USUAL_STEPS {
        coverage.require_breadth();
    }
}
