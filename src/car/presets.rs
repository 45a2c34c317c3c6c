//! Predefined terrains, designed for the default engine limit, friction and horizon.

use super::CarSettings;

observable! {
    /// Identifies a preset. The `naive` driver reaches the camp on none of them.
    #[derive(Copy, Eq)]
    pub enum PresetName {
        /// The classic hill, which needs one reversal.
        Classic,
        /// The car must oscillate out of one valley and carry its momentum through a second.
        TwoValleys,
        /// Three slopes that each exceed the engine limit, and need momentum.
        Staircase,
        /// Every path to the camp first crosses another hill in the opposite direction.
        Detour,
        /// The search finds no path to the camp.
        Unclimbable,
    }

    /// A predefined value of the settings `hill`, `start` and `goal`.
    pub struct Preset {
        /// The preset's identifier.
        pub name: PresetName,
        /// The setting `hill`; empty for the classic hill.
        pub hill: Vec<f64>,
        /// The setting `start`.
        pub start: f64,
        /// The setting `goal`.
        pub goal: f64,
    }
}

const TWO_VALLEYS: [f64; 33] = [
    1.06, 0.86, 0.64, 0.44, 0.26, 0.12, 0.03, 0.0, 0.04, 0.15, 0.31, 0.49, 0.65, 0.76, 0.8, 0.76,
    0.66, 0.53, 0.39, 0.29, 0.25, 0.29, 0.4, 0.57, 0.77, 0.98, 1.15, 1.26, 1.3, 1.28, 1.21, 1.11,
    1.01,
];
const STAIRCASE: [f64; 33] = [
    0.31, 0.21, 0.13, 0.06, 0.02, 0.0, 0.08, 0.27, 0.47, 0.55, 0.55, 0.55, 0.55, 0.55, 0.55, 0.63,
    0.82, 1.02, 1.1, 1.1, 1.1, 1.1, 1.1, 1.1, 1.18, 1.38, 1.57, 1.65, 1.65, 1.65, 1.65, 1.65, 1.65,
];
const DETOUR: [f64; 33] = [
    1.38, 1.17, 0.95, 0.73, 0.54, 0.38, 0.28, 0.25, 0.27, 0.34, 0.41, 0.48, 0.5, 0.47, 0.38, 0.25,
    0.13, 0.03, 0.0, 0.05, 0.18, 0.37, 0.62, 0.88, 1.12, 1.32, 1.45, 1.5, 1.48, 1.44, 1.37, 1.29,
    1.19,
];
const UNCLIMBABLE: [f64; 33] = [
    0.91, 0.84, 0.75, 0.66, 0.56, 0.46, 0.37, 0.28, 0.2, 0.13, 0.08, 0.03, 0.01, 0.0, 0.03, 0.13,
    0.29, 0.5, 0.74, 1.01, 1.29, 1.56, 1.8, 2.01, 2.17, 2.27, 2.3, 2.29, 2.25, 2.19, 2.12, 2.03,
    1.95,
];

/// Returns every preset, easiest first.
pub fn list_presets() -> Vec<Preset> {
    let create_preset =
        |name, hill: &[f64], start, goal| Preset { name, hill: hill.to_vec(), start, goal };
    let classic = CarSettings::default();
    vec![
        create_preset(PresetName::Classic, &classic.hill, classic.start, classic.goal),
        create_preset(PresetName::TwoValleys, &TWO_VALLEYS, -1.125, 1.5),
        create_preset(PresetName::Staircase, &STAIRCASE, -1.375, 1.75),
        create_preset(PresetName::Detour, &DETOUR, 0.25, 1.375),
        create_preset(PresetName::Unclimbable, &UNCLIMBABLE, -0.375, 1.25),
    ]
}
