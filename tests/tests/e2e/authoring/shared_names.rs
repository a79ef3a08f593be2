//! The names that plugins share are listed alike for Rust, in the model, and for C, in the manual.

use std::collections::BTreeSet;

use maquette_tests::workspace;

#[test]
fn the_manual_lists_each_shared_name_and_no_other() {
    let read = |path: &str| std::fs::read_to_string(workspace().join(path)).unwrap();
    let page = read("docs/abi.md");
    for heading in ["Abilities", "Occasions", "Settings"] {
        let source = read(&format!("plugin-api/model/src/{}.rs", heading.to_lowercase()));
        let constants = source.lines().filter(|line| line.starts_with("pub const"));
        let declared: BTreeSet<&str> = constants.map(|line| line.split('"').nth(1).unwrap()).collect();

        let section = page.split("\n#").find(|section| section.starts_with(&format!("## {heading}"))).unwrap();
        let first_cells = section.lines().filter_map(|line| line.strip_prefix('|')?.split('|').next());
        let listed: BTreeSet<&str> = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
        assert!(!listed.is_empty());
        assert_eq!(listed, declared, "{heading}");
    }
}
