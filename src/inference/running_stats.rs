//! Online mean and variance.

/// The minimum sample count at which the standard error is reliable enough for a significance test.
pub const MIN_SAMPLE_COUNT: u32 = 30;

/// Welford's running mean and variance.
#[derive(Clone, Copy, Debug, Default)]
pub struct RunningStats {
    /// The number of samples.
    pub count: u32,
    /// The sample mean.
    pub mean: f64,
    squared_deviation_sum: f64,
}

impl RunningStats {
    /// Adds one sample.
    pub fn add(&mut self, value: f64) {
        let deviation = value - self.mean;
        self.count += 1;
        self.mean += deviation / f64::from(self.count);
        self.squared_deviation_sum += deviation * (value - self.mean);
    }

    /// The sample standard deviation, or 0 with fewer than two samples.
    pub fn standard_deviation(&self) -> f64 {
        (self.squared_deviation_sum / f64::from(self.count.max(2) - 1)).sqrt()
    }

    /// The standard error of the mean.
    pub fn standard_error(&self) -> f64 {
        self.standard_deviation() / f64::from(self.count.max(1)).sqrt()
    }

    /// Whether the mean is not significantly different from 0: it is within two standard errors, or
    /// `count` is below `MIN_SAMPLE_COUNT`.
    pub fn is_within_noise(&self) -> bool {
        self.count < MIN_SAMPLE_COUNT || self.mean.abs() <= 2.0 * self.standard_error()
    }
}

impl FromIterator<f64> for RunningStats {
    fn from_iter<Values: IntoIterator<Item = f64>>(values: Values) -> Self {
        let mut stats = Self::default();
        values.into_iter().for_each(|value| stats.add(value));
        stats
    }
}
