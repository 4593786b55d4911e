//! Runs wasm-bindgen: `glue MODULE FOLDER`. Its version must be exactly that of the library in the
//! module, and sharing a lock file with it sees to that.

use std::{env, error::Error};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &Vec::from_iter(env::args_os())[..] else {
        return Err("usage: glue MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("amazon_chess").web(true)?;
    bindgen.remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.typescript(true).omit_default_module_path(false).generate(folder)?)
}
