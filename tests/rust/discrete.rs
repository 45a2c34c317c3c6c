//! The discrete agent, through the crate's array API.

use crate::common::{assert_all_close, assert_close, seeded_config};
use freewheel::inference::discrete::{Arrays, DiscreteAgent, Options};
use freewheel::maze::MazeSettings;
use ndarray::{Array1, ArrayD, Axis, Ix2, Ix3, array};
use proptest::prelude::*;

fn any_distributions(shape: &'static [usize]) -> impl Strategy<Value = ArrayD<f64>> {
    prop::collection::vec(0.01..1.0, shape.iter().product::<usize>()).prop_map(move |weights| {
        let weights = ArrayD::from_shape_vec(shape, weights).unwrap();
        &weights / &weights.sum_axis(Axis(0))
    })
}

proptest! {
    #![proptest_config(seeded_config(5))]

    /// Each policy is rolled out on its own, and its information gain is an expected divergence.
    #[test]
    fn shared_prefixes_match_independent_rollouts(
        a in any_distributions(&[2, 3]),
        b in any_distributions(&[3, 3, 4]),
        c in any_distributions(&[2]),
        d in any_distributions(&[3]),
    ) {
        let [a_arrays, b_arrays, c_arrays, d_arrays] = [&a, &b, &c, &d].map(|array| vec![array.clone()]);
        let arrays = Arrays { a: a_arrays, b: b_arrays, c: c_arrays, d: d_arrays };
        let options = Options { depth: 4, ..Options::default() };
        let actual = DiscreteAgent::new(arrays, options).unwrap().plan();

        let a = a.into_dimensionality::<Ix2>().unwrap();
        let b = b.into_dimensionality::<Ix3>().unwrap();
        let normalizer = c.exp().sum().ln();
        for policy in 0..256 {
            let mut belief = Array1::from_iter(d.iter().copied());
            let (mut utility, mut gain) = (0.0, 0.0);
            for action in [policy / 64, policy / 16 % 4, policy / 4 % 4, policy % 4] {
                belief = b.index_axis(Axis(2), action).dot(&belief);
                for (outcome, likelihood) in a.rows().into_iter().enumerate() {
                    let joint = &likelihood * &belief;
                    let probability = joint.sum();
                    utility += probability * (c[outcome] - normalizer);
                    gain += joint.dot(&(&joint / probability / &belief).ln());
                }
            }
            assert_close(actual.utility[policy], utility, 1e-12);
            assert_close(actual.information_gain[policy], gain, 1e-12);
        }
    }
}

/// The chain's stationary distribution is (2/3, 1/3), since 0.1·2/3 = 0.2·1/3.
#[test]
fn float32_rounding_is_accepted_and_beliefs_do_not_drift() {
    let exact = Arrays {
        a: vec![array![[1.0, 0.3], [0.0, 0.7]].into_dyn()],
        b: vec![array![[[0.9], [0.2]], [[0.1], [0.8]]].into_dyn()],
        c: vec![array![0.0, 50.0].into_dyn()],
        d: vec![array![0.5, 0.5].into_dyn()],
    };
    let mut rounded = exact.clone();
    for array in [&mut rounded.a[0], &mut rounded.b[0], &mut rounded.d[0]] {
        *array *= 1.000_000_8;
    }
    let [mut agent, exact_agent] =
        [rounded, exact].map(|arrays| DiscreteAgent::new(arrays, Options::default()).unwrap());
    assert_all_close(&agent.beliefs()[0], &[0.5, 0.5], 1e-15);
    assert_all_close(&agent.plan().utility, &exact_agent.plan().utility, 1e-12);
    for _ in 0..200_000 {
        agent.act(&[0]).unwrap();
    }
    assert_all_close(&agent.beliefs()[0], &[2.0 / 3.0, 1.0 / 3.0], 1e-10);
}

#[test]
fn rejected_call_leaves_the_belief_unchanged() {
    let arrays = MazeSettings::default().arrays();
    let mut agent = DiscreteAgent::new(arrays, Options::default()).unwrap();
    assert_eq!(agent.observe(&[1, 0, 0]).unwrap_err().field(), "outcomes[0]");
    assert_eq!(agent.act(&[4, 0]).unwrap_err().field(), "actions[0]");
    assert_eq!(agent.beliefs(), [vec![1.0, 0.0, 0.0, 0.0], vec![0.5, 0.5]]);
}
