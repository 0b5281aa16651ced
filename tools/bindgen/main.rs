//! `bindgen MODULE.wasm FOLDER NAME`: writes a module's JavaScript bindings and TypeScript types.

use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, name] = arguments.as_slice() else {
        return Err("usage: bindgen MODULE.wasm FOLDER NAME".into());
    };
    let mut output = Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_producers_section(true)
        .generate_output()?;

    // A panic in wasm shows nothing but a trap, so the code that words it can go.
    let functions = &mut output.wasm_mut().funcs;
    let panics = functions.iter().filter(|function| function.name.as_deref().is_some_and(panics));
    for id in Vec::from_iter(panics.map(|function| function.id())) {
        let mut body = functions.get_mut(id).kind.unwrap_local_mut().builder_mut().func_body();
        body.instrs_mut().clear();
        body.unreachable();
    }
    Ok(output.emit(folder)?)
}

/// Whether this is one of the standard library's functions that only panic.
fn panics(name: &str) -> bool {
    let path = name.split('<').next().unwrap_or(name);
    path.starts_with("core") && (path.contains("::panicking::") || path.contains("_fail"))
}
