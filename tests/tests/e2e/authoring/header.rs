//! Generates `maquette.h`, and holds the committed copy to it.

use maquette_tests::{Run, Sandbox};

use super::source::{self, Abi, Constant};
use super::toolchain::{blessing, compile, include_folder};

const OPENING: &str = "\
// The C ABI between Maquette and its plugins, for C11 and C++17. Licence: MIT OR Apache-2.0.
// It is generated from the crate maquette-abi, so do not edit it.
//
";

const INCLUDES: &str = "
#ifndef MAQUETTE_H
#define MAQUETTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern \"C\" {
#endif
";

const CLOSE_LINKAGE: &str = "
#ifdef __cplusplus
}
#endif

";

fn generate() -> String {
    let abi = Abi::read();
    let mut config = cbindgen::Config::from_file(source::folder().join("cbindgen.toml")).unwrap();
    config.export.include.extend(abi.types.iter().map(|one| one.name.clone()));
    let bindings = cbindgen::Builder::new().with_config(config).with_src(source::folder().join("src/lib.rs"));
    let mut items = Vec::new();
    bindings.generate().unwrap().write(&mut items);

    let rules: String = abi.rules.iter().map(|line| format!("//{line}\n")).collect();
    let items = group_constants(&abi, &String::from_utf8(items).unwrap());
    let tables: String = abi.tables.iter().map(|(table, name)| accessor(table, name)).collect();
    let conveniences = std::fs::read_to_string(source::folder().join("conveniences.h.in")).unwrap();
    format!(
        "{OPENING}{rules}{INCLUDES}\n{}\n{CLOSE_LINKAGE}// Each table's name, and a function that gives the table, or \
         null if the editor has none.\n\n{tables}{conveniences}\n#endif\n",
        items.trim()
    )
}

/// cbindgen lists every constant first. Each reads better after the type that it is for.
fn group_constants(abi: &Abi, items: &str) -> String {
    let (mut constants, types): (Vec<&str>, Vec<&str>) =
        items.trim().split("\n\n").partition(|item| item.contains("#define "));
    let mut grouped = Vec::new();
    for item in types {
        let declares = |one: &&Constant| item.ends_with(&format!(" {};", one.home));
        let names: Vec<_> = abi.constants.iter().filter(declares).map(|one| format!("#define {} ", one.name)).collect();
        let own = constants.extract_if(.., |constant| names.iter().any(|name| constant.contains(name)));
        grouped.push([item].into_iter().chain(own).collect::<Vec<_>>().join("\n"));
    }
    assert_eq!(constants, [""; 0], "these belong to no type");
    grouped.join("\n\n")
}

fn accessor(table: &str, name: &str) -> String {
    let word = name.trim_start_matches("mq.").trim_end_matches("/1").replace(['.', '/', '-'], "_");
    let constant = format!("MQ_{}_TABLE", word.to_uppercase());
    format!(
        "#define {constant} \"{name}\"\n\
         static inline const {table} *mq_{word}_table(MqContext *ctx) {{\n    \
         MqText name = {{{constant}, sizeof {constant} - 1}};\n    \
         return (const {table} *)ctx->table(ctx, name);\n}}\n\n"
    )
}

#[test]
fn the_committed_header_follows_from_the_abi() {
    let (path, header) = (include_folder().join("maquette.h"), generate());
    let committed = std::fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
    if blessing() && committed != header {
        return std::fs::write(path, header).unwrap();
    }
    let difference = committed.lines().zip(header.lines()).find(|(committed, fresh)| committed != fresh);
    assert!(committed == header, "maquette.h is stale, from {difference:?}. Run this test with MAQUETTE_BLESS=1");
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
    return texts && found && growth ? 0 : 1;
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
