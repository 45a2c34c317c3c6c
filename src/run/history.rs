use crate::settings::Validate;
use crate::{Error, Result};

/// The maximum number of rows that one history query returns.
pub const MAX_HISTORY_ROWS: u32 = 1_000_001;

/// The steps of a history query: `from`, `from + every` and so on, and finally `to`.
#[derive(Clone, Copy, Debug, Default)]
pub struct HistoryRange {
    /// The first step. Default: 0.
    pub from: Option<u32>,
    /// The last step. Default: the run's destination.
    pub to: Option<u32>,
    /// The number of steps between rows. Default: 1.
    pub every: Option<u32>,
}

impl HistoryRange {
    /// Validates the range against `max_steps` and iterates over its steps.
    pub(super) fn resolve_steps(
        self,
        default_to: u32,
        max_steps: u32,
    ) -> Result<impl Iterator<Item = u32>> {
        let from = self.from.unwrap_or(0).validated(&integer!(0, max_steps), "from")?;
        let to = self.to.unwrap_or(default_to).validated(&integer!(0, max_steps), "to")?;
        let every = self.every.unwrap_or(1).validated(&integer!(1, max_steps), "every")?;
        let row_count = to.checked_sub(from).map_or(0, |length| length.div_ceil(every) + 1);
        if row_count > MAX_HISTORY_ROWS {
            let min_every = (to - from).div_ceil(MAX_HISTORY_ROWS - 1);
            let reason = format!(
                "requests {row_count} rows (from {from}, to {to}, every {every}), and the limit is {MAX_HISTORY_ROWS}; narrow the range, or set every to at least {min_every}"
            );
            return Err(Error::new(self.offending_option(), reason));
        }
        Ok((0..row_count).map(move |row| to.min(from + row * every)))
    }

    /// The field of a row-limit error: an option that the caller set, or `history` if none is set.
    fn offending_option(self) -> &'static str {
        let options = [("every", self.every), ("to", self.to), ("from", self.from)];
        options.iter().find(|(_, value)| value.is_some()).map_or("history", |(name, _)| name)
    }
}
