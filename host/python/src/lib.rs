//! `orebit._native`: all of the Python package that is not NumPy's or Gymnasium's business.
//!
//! `package/orebit/_native.pyi` has its types. Nothing here is for users to call.

mod batch;
mod episode;
mod errors;
mod export;
mod frame;
mod game;
mod replay;
mod workers;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::errors::Error;
    #[pymodule_export]
    use crate::export::{export_policy, write_features};
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::replay::Recording;
}
