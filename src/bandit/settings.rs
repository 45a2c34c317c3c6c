use crate::settings::{Control, ValueSchema};

choice! {
    /// How the next button is chosen.
    pub enum Strategy {
        /// Draw once from each belief and show the highest.
        Thompson = "thompson",
        /// Show the highest sum of preference and expected information gain.
        Active = "active",
        /// UCB1: show the highest upper confidence bound.
        Ucb = "ucb",
        /// Show the highest estimate.
        Greedy = "greedy",
        /// Keep showing the button that a person last chose, through [`BanditInput::Pull`].
        Manual = "manual",
    }
}

settings! {
    /// The buttons and the agent that tests them.
    pub struct BanditSettings {
        /// Who chooses the button: Thompson sampling, active inference, UCB1, the best estimate, or you.
        agent: Strategy = Strategy::Thompson, Strategy::SCHEMA.live(), Control::new("Agent");
        /// Each button's true click rate, which the agent never sees.
        rates: Vec<f64> = vec![0.25, 0.55, 0.6], list!(number!(0, 1), 2, 10).live(),
            Control::new("True rates");
        /// Each button's starting belief as [α, β]; an empty list means [1, 1] for each.
        priors: Vec<[f64; 2]> = Vec::new(), list!(list!(number!(0.01, 1e9), 2), 0, 10),
            Control::new("Priors");
        /// Each button's [clicks, views] in a real test; with these, nothing is simulated and the rates are not used.
        counts: Vec<[f64; 2]> = Vec::new(), list!(list!(integer!(0, 1e9), 2), 0, 10),
            Control::new("Your own test");
        /// What the reader typed or pasted to get `counts`, with their names for the buttons; the figure writes it, and ignores it if it gives other counts.
        form: String = String::new(), ValueSchema::text("the JSON of an A/B test form, or empty"),
            Control::new("Form");
        /// What a click is worth to the active inference agent, in nats.
        preference: f64 = 0.2, number!(0, 100).live(),
            Control::new("Worth of a click").slider(0.01, 10.0, 0.0).ends("curious", "greedy");
        /// How many visitors the figure shows and each run of a race has.
        visitors: u32 = 1000, integer!(1, 100000),
            Control::new("Visitors").slider(10.0, 100_000.0, 0.0).ends("few", "many");
    }
}

inputs! {
    /// What can be done to a running bandit.
    pub enum BanditInput {
        /// Shows this button, counted from 0, to the next visitor, whatever the agent would choose.
        Pull(usize) = "pull", integer!(0, 9);
    }
}
