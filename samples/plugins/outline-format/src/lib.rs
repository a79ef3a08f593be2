//! A sample plugin with a file format of its own, which `README.md` specifies.

mod read;
mod write;

use std::io::Write;

use maquette_sdk::prelude::*;
pub use {read::read, write::write};

const VERSION: u32 = 1;
/// What may not stand between quotes, and what stands for it. `%` is escaped first and restored last.
const ESCAPES: [(&str, &str); 4] = [("%", "%25"), ("\"", "%22"), ("\n", "%0A"), ("\r", "%0D")];

fn register(plugin: &mut Plugin) {
    // It is not flagged `lossless`, so Save never replaces a whole scene with what an outline can hold.
    let format = plugin.format("sample.outline", "Outline", &[".outline"]);
    format.read(|file| {
        let (types, records) = read(file.bytes())?;
        types.iter().try_for_each(|declaration| file.declare(declaration))?;
        records.into_iter().try_for_each(|record| file.add(record))
    });
    format.write(|file| {
        let mut records = Vec::new();
        file.records(|record| {
            records.push(record.clone());
            Ok(())
        })?;
        let text = write(&file.declarations()?, &records, |warning| file.warn(warning));
        Ok(file.output().write_all(text.as_bytes())?)
    });
}

export_plugin!("sample.outline", register);
