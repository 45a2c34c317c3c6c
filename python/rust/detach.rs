//! Calls into the core, which release the GIL, stop on a signal and never unwind into Python.

use crate::error::{Error, Result};
use crate::value::Value;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use serde::Serialize;
use std::cell::{Cell, OnceCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::{Duration, Instant};

/// The time between two checks for a signal, each of which takes the GIL.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

thread_local! {
    static IS_IN_SIGNAL_HANDLER: Cell<bool> = const { Cell::new(false) };
}

/// Runs Python's signal handlers during a long call, and keeps the exception that one raises.
#[derive(Default)]
pub struct Signals {
    next_check: Cell<Option<Instant>>,
    exception: OnceCell<PyErr>,
}

impl Signals {
    /// The core's `has_time` predicate: false once a handler has raised, as on Ctrl+C.
    pub fn may_continue(&self) -> bool {
        let now = Instant::now();
        let next_check = self.next_check.get();
        if next_check.is_none_or(|time| now >= time) {
            self.next_check.set(Some(now + SIGNAL_INTERVAL));
            if next_check.is_some() {
                self.run_handlers();
            }
        }
        self.exception.get().is_none()
    }

    fn run_handlers(&self) {
        let was_in_handler = IS_IN_SIGNAL_HANDLER.replace(true);
        // A daemon thread cannot attach while the interpreter exits.
        if let Some(Err(exception)) = Python::try_attach(|py| py.check_signals()) {
            self.exception.get_or_init(|| exception);
        }
        IS_IN_SIGNAL_HANDLER.set(was_in_handler);
    }
}

/// Converts a panic, which is a bug in the core, to a `RuntimeError`.
pub fn catch_panic<T>(call: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let message = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Err(PyRuntimeError::new_err(format!("internal error in freewheel: {message}")).into())
    })
}

/// Runs `call` without the GIL. A signal handler's exception replaces its result.
pub fn call_core<T: Send, E: Into<Error>>(
    py: Python,
    call: impl FnOnce(&Signals) -> Result<T, E> + Send,
) -> Result<T> {
    py.detach(|| {
        let signals = Signals::default();
        let result = catch_panic(|| call(&signals).map_err(Into::into));
        signals.exception.into_inner().map_or(result, |exception| Err(exception.into()))
    })
}

/// Runs a short `query` without the GIL, and converts its result.
pub fn query_core<T: Serialize>(
    py: Python,
    query: impl FnOnce() -> freewheel::Result<T> + Send,
) -> Result<Value> {
    call_core(py, |_| query().map(|result| Value::new(&result)))
}

/// The state of a Python object. Calls from several threads take turns.
pub struct Shared<T>(Mutex<T>);

impl<T: Send> Shared<T> {
    pub fn new(state: T) -> Self {
        Self(Mutex::new(state))
    }

    fn lock(&self) -> Result<MutexGuard<'_, T>> {
        match self.0.try_lock() {
            Ok(guard) => Ok(guard),
            // The interrupted call may hold the lock, and cannot release it.
            Err(TryLockError::WouldBlock) if IS_IN_SIGNAL_HANDLER.get() => {
                let message = "a signal handler cannot use an object during a call on that object";
                Err(PyRuntimeError::new_err(message).into())
            }
            Err(_) => Ok(self.0.lock().unwrap_or_else(PoisonError::into_inner)),
        }
    }

    /// As [`call_core`], with the state.
    pub fn call<R: Send>(
        &self,
        py: Python,
        call: impl FnOnce(&mut T, &Signals) -> freewheel::Result<R> + Send,
    ) -> Result<R> {
        call_core(py, |signals| -> Result<R> { Ok(call(&mut *self.lock()?, signals)?) })
    }

    /// Converts the result of a `query` that cannot fail.
    pub fn query<R: Serialize>(
        &self,
        py: Python,
        query: impl FnOnce(&T) -> R + Send,
    ) -> Result<Value> {
        self.try_query(py, |state| Ok(query(state)))
    }

    /// As [`query_core`], with the state.
    pub fn try_query<R: Serialize>(
        &self,
        py: Python,
        query: impl FnOnce(&T) -> freewheel::Result<R> + Send,
    ) -> Result<Value> {
        self.call(py, |state, _| Ok(Value::new(&query(state)?)))
    }
}
