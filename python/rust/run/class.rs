//! The class of each simulation, whose methods delegate to [`Run`](super::Run).

/// For each entry of `with_simulations!`, defines a class that wraps the simulation's `Run`. A
/// separate `#[pymethods] impl` can add the simulation's own methods.
macro_rules! define_simulation_classes {
    ([] $($wasm_file:ident { $($module:ident::$class:ident => $binding:ident,)+ })+) => {
        $($(define_simulation_classes!($class(freewheel::$module::$class));)+)+

        /// Adds each class to `module`.
        pub fn add_classes(module: &Bound<PyModule>) -> PyResult<()> {
            $($(module.add_class::<$class>()?;)+)+
            Ok(())
        }
    };
    ($class:ident($simulation:ty)) => {
        #[pyclass(frozen, subclass, extends = Simulation, module = "freewheel")]
        pub struct $class(Run<$simulation>);

        impl $class {
            fn wrap(py: Python, run: Run<$simulation>) -> Result<Py<Self>> {
                Ok(Py::new(py, PyClassInitializer::from(Simulation).add_subclass(Self(run)))?)
            }

            /// Starts the job that the method `name` returns for `arguments`.
            #[allow(dead_code, reason = "not every simulation has a job")]
            fn start_job<J: freewheel::Job + Send + 'static>(
                &self,
                py: Python,
                (name, arguments): (&str, &[&Argument]),
                start: impl FnOnce(&Timeline<$simulation>) -> freewheel::Result<J> + Send,
            ) -> Result<Job> {
                let (job, copy) =
                    self.0.timeline.call(py, |timeline, _| Ok((start(timeline)?, timeline.clone())))?;
                Job::new(py, job, Self::wrap(py, Run::from(copy))?.into_any(), name, arguments)
            }
        }

        #[pymethods]
        impl $class {
            #[new]
            #[pyo3(signature = (settings = None, /, **keywords))]
            fn new<'py>(
                py: Python<'py>,
                settings: Option<Argument<'py>>,
                keywords: Option<&Bound<'py, PyDict>>,
            ) -> Result<PyClassInitializer<Self>> {
                let run = Run::new(py, settings, keywords)?;
                Ok(PyClassInitializer::from(Simulation).add_subclass(Self(run)))
            }

            /// The settings, inputs, observation fields and history columns, as declared.
            #[classattr]
            fn declaration() -> Value {
                Run::<$simulation>::declare()
            }

            /// Takes `count` steps, by default one, or fewer if the run finishes.
            #[pyo3(signature = (count = None))]
            fn step(&self, py: Python, count: Option<Argument>) -> Result {
                self.0.step(py, count)
            }

            /// Goes backward or forward to `step`, or to the run's end if that is earlier.
            fn seek(&self, step: Argument) -> Result {
                self.0.seek(step)
            }

            /// Returns to step 0 and clears the inputs. Keeps the settings.
            fn reset(&self, py: Python) -> Result {
                self.0.reset(py)
            }

            /// Merges settings into the initial ones, and replays to the last requested step.
            #[pyo3(signature = (settings = None, /, **keywords))]
            fn configure<'py>(
                &self,
                py: Python<'py>,
                settings: Option<Argument<'py>>,
                keywords: Option<&Bound<'py, PyDict>>,
            ) -> Result {
                let changes = Run::<$simulation>::read_changes(py, "configure", settings, keywords)?;
                self.0.edit(py, |timeline| timeline.configure(changes))
            }

            /// Applies settings as a figure's control does: by `configure`, or by `act` where
            /// earlier steps should be preserved.
            #[pyo3(signature = (settings = None, /, **keywords))]
            fn adjust<'py>(
                &self,
                py: Python<'py>,
                settings: Option<Argument<'py>>,
                keywords: Option<&Bound<'py, PyDict>>,
            ) -> Result {
                let changes = Run::<$simulation>::read_changes(py, "adjust", settings, keywords)?;
                self.0.edit(py, |timeline| timeline.adjust(changes))
            }

            /// Records inputs, or changes of live settings, at this step. Discards later inputs.
            #[pyo3(signature = (inputs = None, /, **keywords))]
            fn act<'py>(
                &self,
                py: Python<'py>,
                inputs: Option<Argument<'py>>,
                keywords: Option<&Bound<'py, PyDict>>,
            ) -> Result {
                self.0.act(py, inputs, keywords)
            }

            /// The current observation. With `fields`, only those and `step` are computed.
            #[pyo3(signature = (fields = None))]
            fn observe(&self, py: Python, fields: Option<Argument>) -> Result<Value> {
                self.0.observe(py, fields)
            }

            /// An array for each column, at steps `from_`, `from_ + every` and so on to `to`. The
            /// defaults are 0, 1 and the current step. `pandas.DataFrame` accepts the result.
            #[pyo3(signature = (*, from_ = None, to = None, every = None))]
            fn history(
                &self,
                py: Python,
                from_: Option<Argument>,
                to: Option<Argument>,
                every: Option<Argument>,
            ) -> Result<Value> {
                self.0.query_history(py, from_, to, every)
            }

            /// The initial `settings`, the `inputs` and the `step`, in types that JSON can hold.
            fn save(&self, py: Python) -> Result<Value> {
                self.0.save(py)
            }

            /// Replaces the inputs and goes to the step of a saved run. Pass its settings to the
            /// constructor.
            fn restore(&self, moment: Argument) -> Result {
                self.0.restore(moment)
            }

            /// Replays for about `milliseconds`, or by default to the end. Returns whether it has
            /// reached `destination`.
            #[pyo3(signature = (milliseconds = None))]
            fn catch_up(&self, py: Python, milliseconds: Option<Argument>) -> Result<bool> {
                self.0.catch_up(py, milliseconds)
            }

            /// The initial settings, as changed by the inputs so far.
            #[getter]
            fn settings(&self, py: Python) -> Result<Value> {
                self.0.timeline.call(py, |timeline, _| Ok(Value::new(timeline.current_settings())))
            }

            /// The current step; for a lazy run, the step at which replay will stop.
            #[getter]
            fn destination(&self, py: Python) -> Result<Value> {
                self.0.timeline.query(py, Timeline::destination)
            }

            /// If true, a change returns at once, and `catch_up` does the replay.
            #[getter]
            fn get_lazy(&self) -> bool {
                self.0.is_lazy()
            }

            #[setter]
            fn set_lazy(&self, is_lazy: bool) {
                self.0.set_lazy(is_lazy);
            }

            fn __repr__(&self, py: Python) -> Result<String> {
                let step = self.0.timeline.call(py, |timeline, _| Ok(timeline.step()))?;
                Ok(format!("<freewheel.{} at step {step}>", stringify!($class)))
            }

            fn __getnewargs__(&self, py: Python) -> Result<(Value,)> {
                self.0.timeline.call(py, |timeline, _| Ok((Value::new(timeline.settings()),)))
            }

            fn __getstate__(&self, py: Python) -> Result<(Value, bool)> {
                Ok((self.0.save(py)?, self.0.is_lazy()))
            }

            #[pyo3(signature = (state, /))]
            fn __setstate__(&self, state: (Argument, bool)) -> Result {
                self.0.set_lazy(state.1);
                self.0.restore(state.0)
            }
        }
    };
}
