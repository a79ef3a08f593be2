//! Generates `maquette.h` and its parts, and holds the committed copies to them.

use std::collections::{BTreeMap, BTreeSet};

use maquette_tests::{Run, Sandbox};

use super::source::{self, Abi, Module};
use super::toolchain::{blessing, compile, include_folder};

const OPENING: &str = "\
// The C ABI between Maquette and its plugins, for C11 and C++17. Licence: MIT OR Apache-2.0.
// Include this file, which includes a part for each table. All but the last are generated from the crate maquette-abi.
//
";

/// The one part that is written by hand.
const CONVENIENCES: &str = "maquette/conveniences.h";

/// Each header's path inside `include`, and its text.
fn generate() -> BTreeMap<String, String> {
    let abi = Abi::read();
    let mut config = cbindgen::Config::from_file(source::folder().join("cbindgen.toml")).unwrap();
    config.export.include.extend(abi.types.iter().map(|one| one.name.clone()));
    let bindings = cbindgen::Builder::new().with_config(config).with_src(source::folder().join("src/lib.rs"));
    let mut items = Vec::new();
    bindings.generate().unwrap().write(&mut items);
    let items = String::from_utf8(items).unwrap();
    let items: BTreeMap<&str, &str> = items.trim().split("\n\n").map(|item| (declared(item), item)).collect();

    let path = |module: &Module| format!("maquette/{}.h", module.name);
    let list: String =
        abi.modules.iter().map(|module| format!("//{}\n#include \"{}\"\n", module.comment[0], path(module))).collect();
    let list = format!("{list}\n// Macros and functions that save typing.\n#include \"{CONVENIENCES}\"\n");
    let whole = format!("{OPENING}{}{}", comment(&abi.rules), guarded("MAQUETTE_H", &list));
    let parts = abi.modules.iter().map(|module| (path(module), part(&abi, module, &items)));
    parts.chain([("maquette.h".into(), whole)]).collect()
}

/// The name that one of cbindgen's items declares.
fn declared(item: &str) -> &str {
    match item.split_once("#define ") {
        Some((_, definition)) => definition.split(' ').next().unwrap(),
        None => item.trim_end_matches(';').rsplit(' ').next().unwrap(),
    }
}

fn comment(lines: &[String]) -> String {
    lines.iter().map(|line| format!("//{line}\n")).collect()
}

fn guarded(guard: &str, body: &str) -> String {
    format!("\n#ifndef {guard}\n#define {guard}\n\n{body}\n#endif\n")
}

/// A module's items in the order of its source, which must therefore declare each before it is used.
fn part(abi: &Abi, module: &Module, items: &BTreeMap<&str, &str>) -> String {
    let paragraph = |names: &Vec<String>| names.iter().map(|name| format!("{}\n", items[&**name])).collect::<String>();
    let body = module.paragraphs.iter().map(paragraph).collect::<Vec<_>>().join("\n");

    let code = body.lines().filter(|line| !line.trim_start().starts_with("//"));
    let words: BTreeSet<&str> = code.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric())).collect();
    let is_used = |other: &&Module| other.paragraphs.iter().flatten().any(|name| words.contains(&**name));
    let used = abi.modules.iter().filter(|other| other.name != module.name).filter(is_used);
    let mut includes: String = used.map(|other| format!("#include \"{}.h\"\n", other.name)).collect();
    if includes.is_empty() {
        includes = "#include <stddef.h>\n#include <stdint.h>\n".into();
    }

    let tables = abi.tables.iter().filter(|(table, _)| module.paragraphs.iter().flatten().any(|name| name == table));
    let accessors: String = tables.map(|(table, name)| accessor(table, name)).collect();
    let body = format!(
        "{includes}\n#ifdef __cplusplus\nextern \"C\" {{\n#endif\n\n{body}{accessors}\n#ifdef __cplusplus\n}}\n#endif\n"
    );
    comment(&module.comment) + &guarded(&format!("MAQUETTE_{}_H", module.name.to_uppercase()), &body)
}

fn accessor(table: &str, name: &str) -> String {
    let word = name.trim_start_matches("mq.").trim_end_matches("/1").replace(['.', '/', '-'], "_");
    let constant = format!("MQ_{}_TABLE", word.to_uppercase());
    format!(
        "\n#define {constant} \"{name}\"\n\n\
         // That table, or null if the editor has none.\n\
         static inline const {table} *mq_{word}_table(MqContext *ctx) {{\n    \
         MqText name = {{{constant}, sizeof {constant} - 1}};\n    \
         return (const {table} *)ctx->table(ctx, name);\n}}\n"
    )
}

fn committed_parts() -> Vec<String> {
    let entries = std::fs::read_dir(include_folder().join("maquette")).unwrap();
    entries.map(|entry| format!("maquette/{}", entry.unwrap().file_name().display())).collect()
}

#[test]
fn the_committed_headers_follow_from_the_abi() {
    let headers = generate();
    for (name, header) in &headers {
        let path = include_folder().join(name);
        let committed = std::fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
        if blessing() && committed != *header {
            std::fs::write(path, header).unwrap();
            continue;
        }
        let difference = committed.lines().zip(header.lines()).find(|(committed, fresh)| committed != fresh);
        assert!(committed == *header, "{name} is stale, from {difference:?}. Run this test with MAQUETTE_BLESS=1");
    }
    let others: Vec<String> = committed_parts().into_iter().filter(|name| !headers.contains_key(name)).collect();
    assert_eq!(others, [CONVENIENCES]);
}

#[test]
fn each_part_compiles_by_itself() {
    let (sandbox, parts) = (Sandbox::default(), committed_parts());
    let sources: Vec<String> = (0..parts.len()).map(|index| format!("{index}.c")).collect();
    for (source, part) in sources.iter().zip(&parts) {
        sandbox.write(source, format!("#include \"{part}\"\n"));
    }
    let arguments = ["-std=c11", "-fsyntax-only"].into_iter().chain(sources.iter().map(String::as_str));
    compile(&sandbox, "cc", &arguments.collect::<Vec<_>>());
}

/// Includes the header twice, and tries the conveniences that both languages have.
const USER: &str = r#"
#include "maquette.h"
#include "maquette.h"

int main(void) {
    static const MqText endings[] = {MQ_TEXT(".a"), MQ_TEXT("")};
    MqTexts list = MQ_TEXTS(endings);
    MqEntry entry = {MQ_TEXT("wait"), {MQ_KIND_NUMBER, {{2.5, 0, 0, 0}}}};
    MqEntries entries = {&entry, 1};
    MqLogTable older;
    older.size = offsetof(MqLogTable, failure);
    bool texts = list.len == 2 && mq_text_is(list.ptr[0], ".a") && !mq_text_is(list.ptr[1], ".a");
    bool found = mq_entry(entries, "wait") == &entry.value && !mq_entry(entries, "wai");
    bool growth = MQ_HAS(MqLogTable, &older, fail) && !MQ_HAS(MqLogTable, &older, failure);
    struct { MqPin pin; double newer; } pins[2];
    pins[0].pin.size = sizeof pins[0];
    bool stride = MQ_AT(MqPin, &pins[0].pin, 1) == &pins[1].pin;
    return texts && found && growth && stride ? 0 : 1;
}
"#;

#[test]
fn the_header_compiles_as_c11_and_cpp17_with_warnings_as_errors() {
    let sandbox = Sandbox::default();
    for (compiler, standard, file) in [("cc", "-std=c11", "user.c"), ("c++", "-std=c++17", "user.cpp")] {
        sandbox.write(file, USER);
        compile(&sandbox, compiler, &[standard, "-Wconversion", "-Wshadow", file, "-o", "user"]);
        Run::of(&mut sandbox.command(sandbox.path("user"))).exits(0);
    }
}
