//! The parts of the package that are written in Python. Each is imported on first use.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

macro_rules! import_members {
    ($($function:ident => $module:literal, $member:literal;)+) => {$(
        pub fn $function(py: Python<'_>) -> PyResult<&Bound<'_, PyAny>> {
            static MEMBER: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
            MEMBER.import(py, $module, $member)
        }
    )+};
}

import_members! {
    get_record_class => "freewheel._record", "Record";
    get_keyword_validator => "freewheel._keywords", "validate_keywords";
    get_settings_converter => "freewheel._settings", "convert_settings";
    get_model_converter => "freewheel._model", "to_model";
    get_run_viewer => "freewheel._runs", "show_run";
}
