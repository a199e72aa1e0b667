//! `bind FOLDER MODULE...` writes the JavaScript and the types for some modules of WebAssembly. It is the one job of
//! the `wasm-bindgen` command that is needed here, at the version of the lock file, and builds in far less time.

use anyhow::Context;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let folder = arguments.next().context("expected a folder, and then modules")?;
    arguments.try_for_each(|module| {
        Bindgen::new()
            .input_path(module)
            .web(true)?
            .typescript(true)
            .remove_name_section(true)
            .generate(&folder)
    })
}
