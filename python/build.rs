//! On macOS the module links without maturin only with these arguments.

fn main() {
    pyo3_build_config::add_extension_module_link_args();
}
