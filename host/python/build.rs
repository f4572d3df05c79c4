//! Leaves Python's own symbols to be found as the module is imported, which macOS must be told.

fn main() {
    pyo3_build_config::add_extension_module_link_args();
}
