//! Generates `maquette_game.h`, holds the committed copy to it, and holds both to the first version.

use std::path::PathBuf;

use maquette_tests::workspace;

const OPENING: &str = "\
// Loads a Maquette level into a game and runs its logic, for C11, C++17 and LuaJIT. Licence: MIT OR Apache-2.0.
// It is generated from the crate maquette-capi, so do not edit it.
";

const INCLUDES: &str = "
#ifndef MAQUETTE_GAME_H
#define MAQUETTE_GAME_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern \"C\" {
#endif

// BEGIN: from here to the line that starts with END there is no macro, so `ffi.cdef` can read it.
";

const CLOSING: &str = "
// END

#ifdef __cplusplus
}
#endif

#endif
";

fn folder() -> PathBuf {
    workspace().join("plugin-api/capi")
}

fn generate() -> String {
    let config = cbindgen::Config::from_file(folder().join("cbindgen.toml")).unwrap();
    let mut items = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(folder().join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut items);
    let root = std::fs::read_to_string(folder().join("src/lib.rs")).unwrap();
    let rules: String =
        root.lines().skip(1).map_while(|line| Some(format!("//{}\n", line.strip_prefix("//!")?))).collect();
    format!("{OPENING}{rules}{INCLUDES}\n{}\n{CLOSING}", with_enums(&String::from_utf8(items).unwrap()))
}

/// cbindgen lists constants first, as macros. Each becomes part of an enum, after the type that it is for.
fn with_enums(items: &str) -> String {
    let files = std::fs::read_dir(folder().join("src")).unwrap().map(|entry| entry.unwrap().path());
    let source: String =
        files.filter(|path| path.is_file()).map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let (mut constants, others): (Vec<&str>, Vec<&str>) =
        items.trim().split("\n\n").partition(|item| item.contains("#define "));
    let definition = |item: &str| {
        let (comment, rest) = item.split_once("#define ").unwrap();
        let (name, value) = rest.split_once(' ').unwrap();
        (comment.to_owned(), name.to_owned(), value.to_owned())
    };
    let mut grouped = Vec::new();
    for item in others {
        let home = item.trim_end_matches(';').rsplit(' ').next().unwrap();
        let own = constants.extract_if(.., |one| source.contains(&format!("const {}: {home} =", definition(one).1)));
        let members: String =
            own.map(definition).map(|(comment, name, value)| format!("{comment}{name} = {value},\n")).collect();
        let members: String = members.lines().map(|line| format!("    {line}\n")).collect();
        grouped.push(if members.is_empty() { item.into() } else { format!("{item}\nenum {{\n{members}}};") });
    }
    assert_eq!(constants, [""; 0], "these belong to no type");
    grouped.join("\n\n")
}

#[test]
fn the_committed_header_follows_from_the_library() {
    let (path, header) = (folder().join("include/maquette_game.h"), generate());
    let committed = std::fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
    if std::env::var_os("MAQUETTE_BLESS").is_some() {
        return std::fs::write(path, header).unwrap();
    }
    let difference = committed.lines().zip(header.lines()).find(|(committed, fresh)| committed != fresh);
    assert!(committed == header, "maquette_game.h is stale, from {difference:?}. Run this test with MAQUETTE_BLESS=1");
}

/// Each declaration, without comments or spaces. A constant is one, and a sized struct has no end.
fn declarations(header: &str) -> Vec<String> {
    let body = header.split_once("// BEGIN").unwrap().1.split_once("// END").unwrap().0.replace("\r\n", "\n");
    let bare =
        |item: &str| item.lines().filter(|line| !line.trim().starts_with("//")).collect::<String>().replace(' ', "");
    let split = |item: String| match item.split_once("enum{") {
        Some((name, members)) => members.split_inclusive(',').chain([name]).map(String::from).collect(),
        None if item.contains("{uint32_tsize;") => vec![item.split('}').next().unwrap().into()],
        None => vec![item],
    };
    body.split("\n\n").skip(1).map(bare).flat_map(split).filter(|item| item.len() > 2).collect()
}

#[test]
fn all_that_the_first_header_declared_is_still_there_unchanged() {
    let first =
        declarations(&std::fs::read_to_string(workspace().join("tests/frozen/game-1/maquette_game.h")).unwrap());
    let now = declarations(&generate());
    assert!(first.len() > 70, "{first:#?}");
    for old in first {
        assert!(now.iter().any(|new| new.starts_with(&old)), "games that are already built rely on {old}");
    }
}
