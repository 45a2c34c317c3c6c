//! A pasted `gym.make(…)` as grid settings.

use crate::common::seeded_config;
use freewheel::Run;
use freewheel::grid::{FrozenLake, GridSettings, GridWorld, Map};
use proptest::prelude::*;
use proptest::sample::{Index, select};

const EQUIVALENT_SOURCES: [&str; 6] = [
    r#"env = gym.make("FrozenLake-v1", desc=["SFH", "FFG"], success_rate=0.75)"#,
    "gymnasium.make(\r\n  'FrozenLake-v1',  # it's icy (very)\r\n  desc = ('SFH', 'FFG',),\r\n  success_rate = 3. / 4.,\r\n)",
    "import gymnasium as gym\nlake = [\n  'SFH',\n  'FFG',\n]\nrate = .75\n# gym.make('Taxi-v3')\nenv = gym.make('FrozenLake-v1', desc=lake, success_rate=rate)\nenv.reset(seed=1)",
    r#">>> gym.make("FrozenLake", desc=np.asarray([b"SFH", b"FFG"], dtype="c"), success_rate=0.75).unwrapped"#,
    "gym.make(“FrozenLake-v1”, desc=[[“S”,“F”,“H”],[“F”,“F”,“G”]], map_name=None, success_rate=0.75)",
    r#"gym.make("FrozenLake-v1", -1, desc=["SFH", "FFG"], is_slippery=True, success_rate=0.75)"#,
];

fn parse_lake(source: &str) -> FrozenLake {
    FrozenLake::parse(source).unwrap().unwrap()
}

/// The expected start value and sum of values come from value iteration at discount 0.9 on
/// `env.unwrapped.P` in Gymnasium 1.4.0.
#[test]
fn values_match_gymnasium() {
    for (source, start_value, value_sum) in [
        (r#"gym.make("FrozenLake-v1")"#, 0.068890905, 2.176092257),
        (r#"gym.make("FrozenLake8x8-v1")"#, 0.006411114, 3.615967314),
        (
            r#"gym.make('FrozenLake-v1', map_name='8x8', is_slippery=False)"#,
            0.254186583,
            27.261040087,
        ),
        (
            r#"gym.make("FrozenLake8x8-v1", map_name="4x4", success_rate=3/4)"#,
            0.324699658,
            5.765148968,
        ),
        (
            r#"gym.make("FrozenLake-v1", is_slippery=False, success_rate=0.5)"#,
            0.590490000,
            8.436790000,
        ),
        (
            r#"gym.make(id="FrozenLake-v1", success_rate=0.8, reward_schedule=(10, -5, -1e-1))"#,
            2.356031199,
            50.890371673,
        ),
        (
            r#"gym.make("FrozenLake-v1", desc=["SFH", "FFG"], map_name="8x8", render_mode="ansi")"#,
            0.434210526,
            2.149122807,
        ),
        (
            r#"FrozenLakeEnv(None, ["SFH", "FFG"], reward_schedule=[1, -1, 0])"#,
            0.434210526,
            2.149122807,
        ),
    ] {
        let settings = GridSettings { discount: 0.9, tolerance: 1e-11, ..Default::default() };
        let mut run = Run::<GridWorld>::new(parse_lake(source).apply_to(settings)).unwrap();
        run.seek(10_000).unwrap();
        let values = run.observe().values;
        assert!((values[0] - start_value).abs() < 1e-7, "{source}");
        assert!((values.iter().sum::<f64>() - value_sum).abs() < 1e-7, "{source}");
    }
}

#[test]
fn equivalent_sources_give_one_lake() {
    let map = "S.H/..G".into();
    let expected =
        FrozenLake { map, slip: 0.25, goal_reward: 1.0, pit_reward: 0.0, step_reward: 0.0 };
    for source in EQUIVALENT_SOURCES {
        assert_eq!(parse_lake(source), expected, "{source}");
    }
}

#[test]
fn errors_name_the_unsupported_argument() {
    for (arguments, expected) in [
        ("is_slipery=False", "unsupported argument is_slipery"),
        ("**options", "unsupported argument **options"),
        ("is_slippery=slippery", "is_slippery=slippery; expected True or False"),
        ("is_slippery='False'", "is_slippery='False'"),
        ("is_slippery=True, is_slippery=False", "is_slippery twice"),
        ("success_rate=1.5", "success_rate=1.5; expected a number from 0 to 1"),
        ("success_rate=1/0", "success_rate=1/0"),
        ("reward_schedule=(1, 0)", "reward_schedule=(1, 0); expected (goal, hole, frozen)"),
        ("reward_schedule=(1e4, 0, 0)", "from -1000 to 1000"),
        ("map_name='5x5'", "map_name='5x5'"),
        ("desc=None, map_name=None", "map_name=None"),
        ("desc=generate_random_map(size=8)", "desc=generate_random_map(size=8)"),
        ("desc=['SX', 'FG']", "desc=['SX', 'FG']"),
        ("desc=['SF'] + ['FG']", "desc=['SF'] + ['FG']"),
        ("desc=['SFF', 'FG']", "ragged at row 2"),
        ("max_episode_steps=20", "max_episode_steps=20"),
    ] {
        let error =
            FrozenLake::parse(&format!("gym.make('FrozenLake-v1', {arguments})")).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn source_is_rejected_if_a_part_would_be_ignored() {
    for (source, expected) in [
        ("gym.make('CliffWalking-v1')", "id='CliffWalking-v1'"),
        ("gym.make()", "no id"),
        ("gym.make('FrozenLake-v1', is_slippery=False", "no closing parenthesis"),
        ("gym.make('FrozenLake-v1')\ngym.make('FrozenLake8x8-v1')", "several"),
        ("ClipReward(gym.make('FrozenLake-v1'), 0, 0.5)", "wrappers"),
        ("dict(desc=['SG'], is_slippery=False)", "is_slippery outside a gym.make call"),
        ("rows = ['SG']\nrows.append('FH')\ngym.make('FrozenLake-v1', desc=rows)", "desc=rows"),
        ("gym.make('FrozenLake-v1')", "use FrozenLake::parse"),
    ] {
        let error = Map::parse(source).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded_config(2_000))]

    #[test]
    fn corrupted_source_gives_an_error_or_valid_settings(
        sample in select(&EQUIVALENT_SOURCES[..]),
        index in any::<Index>(),
        removed_count in 0..4_usize,
        inserted in "[\\[\\](){}=,#'\"“/\n9é-]{0,3}",
    ) {
        let mut characters: Vec<char> = sample.chars().collect();
        let start = index.index(characters.len());
        characters.splice(start..characters.len().min(start + removed_count), inserted.chars());
        if let Ok(Some(lake)) = FrozenLake::parse(&String::from_iter(characters)) {
            prop_assert!(Run::<GridWorld>::new(lake.apply_to(GridSettings::default())).is_ok());
        }
    }
}
