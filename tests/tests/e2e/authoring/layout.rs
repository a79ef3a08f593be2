//! Pins every size, offset, signature and constant of the ABI, and checks that C and Rust agree on them.

#![cfg(target_pointer_width = "64")]

use std::collections::BTreeMap;

use maquette_tests::{Run, Sandbox, workspace};

use super::source::{self, Abi, Type};
use super::toolchain::{blessing, compile};

const PINNED: &str = "tests/tests/e2e/authoring/layout.txt";

/// One line of the listing: what it is about, its number as each language finds it, and what else is pinned.
struct Fact {
    key: String,
    rust: String,
    c: String,
    remark: String,
}

fn facts() -> Vec<Fact> {
    let (abi, mut facts) = (Abi::read(), Vec::new());
    let mut add = |key: String, rust: String, c: String, remark: &str| {
        facts.push(Fact { key, rust, c, remark: format!(" {remark}").trim_end().into() });
    };
    for name in &abi.constants {
        add(name.clone(), name.clone(), name.clone(), "");
    }
    for Type { name, fields } in &abi.types {
        let table = abi.tables.iter().find(|(table, _)| table == name).map_or("", |(_, name)| name);
        add(name.clone(), format!("size_of::<{name}>()"), format!("sizeof({name})"), table);
        for (field, kind) in fields {
            let (rust, c) = (format!("std::mem::offset_of!({name}, {field})"), format!("offsetof({name}, {field})"));
            add(format!("{name}.{field}"), rust, c, kind);
        }
    }
    facts
}

/// Runs the program that prints each fact's number.
fn listing(sandbox: &Sandbox, facts: &[Fact]) -> String {
    let numbers = Run::of(&mut sandbox.command(sandbox.path("measure"))).exits(0).stdout;
    assert_eq!(numbers.lines().count(), facts.len());
    facts.iter().zip(numbers.lines()).map(|(fact, number)| format!("{} {number}{}\n", fact.key, fact.remark)).collect()
}

fn as_c_sees_it(facts: &[Fact]) -> String {
    let sandbox = Sandbox::default();
    let lines: String = facts.iter().map(|fact| format!("printf(\"%lld\\n\", (long long){});\n", fact.c)).collect();
    sandbox.write("measure.c", format!("#include <stdio.h>\n#include \"maquette.h\"\nint main(void) {{\n{lines}}}\n"));
    compile(&sandbox, "cc", &["-std=c11", "measure.c", "-o", "measure"]);
    listing(&sandbox, facts)
}

fn as_rust_sees_it(facts: &[Fact]) -> String {
    let sandbox = Sandbox::default();
    let numbers: String = facts.iter().map(|fact| format!("{} as i64,\n", fact.rust)).collect();
    sandbox.write("measure.rs", format!("use abi::*; fn main() {{ for n in [{numbers}] {{ println!(\"{{n}}\") }} }}"));
    let rustc = || sandbox.command(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let library = ["--edition=2024", "--crate-type=rlib", "--crate-name=abi"];
    Run::of(rustc().args(library).arg(source::folder().join("src/lib.rs"))).exits(0);
    Run::of(rustc().args(["--edition=2024", "--extern=abi=libabi.rlib", "measure.rs"])).exits(0);
    listing(&sandbox, facts)
}

fn parse(listing: &str) -> BTreeMap<&str, (i64, &str)> {
    fn entry(line: &str) -> (&str, (i64, &str)) {
        let mut words = line.splitn(3, ' ');
        (words.next().unwrap(), (words.next().unwrap().parse().unwrap(), words.next().unwrap_or_default()))
    }
    listing.lines().map(entry).collect()
}

/// What in `today` would break a plugin that was built for `pinned`.
fn breaks(pinned: &str, today: &str) -> Vec<String> {
    let (pinned, today) = (parse(pinned), parse(today));
    let grows = |name: &str| pinned.get(format!("{name}.size").as_str()).is_some_and(|(offset, _)| *offset == 0);
    let changed = pinned.iter().filter_map(|(key, old)| match today.get(key) {
        Some(new) if new == old || (grows(key) && new.0 > old.0 && new.1 == old.1) => None,
        Some(new) => Some(format!("{key} was {old:?} and is {new:?}")),
        None => Some(format!("{key} is gone")),
    });
    let misplaced = today.iter().filter(|(key, _)| !pinned.contains_key(*key)).filter_map(|(key, (offset, _))| {
        let owner = key.split_once('.')?.0;
        // An old plugin's padding may hold anything, so a new field cannot live there.
        let (old_size, _) = pinned.get(owner)?;
        (!grows(owner) || offset < old_size).then(|| format!("{key} is not past the end of a struct that may grow"))
    });
    changed.chain(misplaced).collect()
}

#[test]
fn c_and_rust_agree_on_a_layout_that_has_only_grown() {
    let (facts, path) = (facts(), workspace().join(PINNED));
    let today = as_rust_sees_it(&facts);
    let in_c = as_c_sees_it(&facts);
    today.lines().zip(in_c.lines()).for_each(|(rust, c)| assert_eq!(rust, c, "Rust and C differ"));

    let pinned = std::fs::read_to_string(&path).unwrap();
    assert_eq!(breaks(&pinned, &today), [""; 0], "plugins that are already built would break");
    if blessing() {
        return std::fs::write(path, today).unwrap();
    }
    assert!(parse(&pinned) == parse(&today), "the ABI has grown. Pin it: run this test with MAQUETTE_BLESS=1");
}

#[test]
fn only_growth_at_the_end_of_a_sized_struct_counts_as_compatible() {
    let pinned = "K 1\nA 16\nA.size 0 u32\nA.x 8 u32\nB 4\nB.x 0 u32\n";
    let broken = |from: &str, to: &str| breaks(pinned, &pinned.replace(from, to)).len();
    assert_eq!(broken("A 16", "L 2\nC 4\nC.x 0 u32\nA 24\nA.y 16 u64"), 0);
    assert_eq!(broken("K 1", "K 2"), 1);
    assert_eq!(broken("K 1\n", ""), 1);
    assert_eq!(broken("A 16", "A 12"), 1);
    assert_eq!(broken("A.x 8 u32", "A.x 8 f32"), 1);
    assert_eq!(broken("A.x 8", "A.x 12"), 1);
    assert_eq!(broken("A 16", "A 16\nA.y 12 u32"), 1);
    assert_eq!(broken("B 4", "B 8\nB.y 4 u32"), 2);
}
