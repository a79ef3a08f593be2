//! What the written pages say of links, menus, commands and plugins is so.

use std::collections::BTreeMap;

use maquette_tests::{Sandbox, workspace};

use super::markdown::Page;
use crate::window::designer::Designer;

#[track_caller]
fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults: Vec<String> = faults.into_iter().collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn every_link_leads_to_a_file_and_a_heading_that_exist() {
    let mut faults = Vec::new();
    for page in Page::all() {
        for (path, heading) in page.targets() {
            if !path.exists() {
                faults.push(page.fault(format!("there is no {}", path.display())));
            } else if let Some(heading) = heading.filter(|&one| !Page::read(&path).anchors.iter().any(|own| own == one))
            {
                faults.push(page.fault(format!("{} has no heading #{heading}", path.display())));
            }
        }
    }
    assert_none(faults);
}

#[test]
fn the_readme_lists_every_page_and_the_samples_page_every_sample() {
    let root = dunce::canonicalize(workspace()).unwrap();
    let listed: Vec<_> = Page::read(&root.join("README.md")).targets().map(|(path, _)| path).collect();
    let pages = Page::all().into_iter().filter(|page| page.path.starts_with(workspace().join("docs")));
    let unlisted = pages.filter(|page| !listed.contains(&dunce::canonicalize(&page.path).unwrap()));
    assert_none(unlisted.map(|page| page.fault("the README does not link to it")));

    let page = Page::read(&workspace().join("samples/README.md"));
    let folders = std::fs::read_dir(workspace().join("samples")).unwrap().map(Result::unwrap);
    let names = folders.filter(|entry| entry.path().is_dir()).map(|entry| entry.file_name().into_string().unwrap());
    let is_named = |name: &String| {
        page.links.iter().any(|link| link.split('/').next() == Some(name))
            || page.code.iter().any(|code| code.ends_with(&format!("samples/{name}")))
    };
    assert_none(names.filter(|name| !is_named(name)).map(|name| page.fault(format!("{name} is missing"))));
}

#[test]
fn the_plugins_page_lists_every_plugin() {
    let page = Page::read(&workspace().join("docs/plugins.md"));
    let plugins = Sandbox::default().run(["plugin", "list", "--json"]).exits(0).json();
    let ids: Vec<_> =
        plugins.as_array().unwrap().iter().map(|plugin| plugin["id"].as_str().unwrap().to_owned()).collect();
    assert!(ids.contains(&"core.objects".into()));
    assert_none(ids.iter().filter(|id| !page.code.contains(id)).map(|id| page.fault(format!("{id} is missing"))));
}

#[test]
fn every_menu_entry_and_command_that_a_page_names_exists() {
    let designer = Designer::with_cubes(&[]);
    let commands = designer.host().commands();
    let places: Vec<String> = commands
        .iter()
        .map(|one| format!("{} > {} > ", one.menu.replace('/', " > "), one.label.trim_end_matches('…')))
        .collect();
    let mut faults = Vec::new();
    // These pages are about plugins that are not loaded here.
    let others = ["samples", "docs/plugin-tutorial.md"].map(|path| workspace().join(path));
    for page in Page::all().iter().filter(|page| !others.iter().any(|other| page.path.starts_with(other))) {
        for entry in page.bold.iter().filter(|bold| bold.contains(" > ")) {
            if !places.iter().any(|place| place.starts_with(&format!("{entry} > "))) {
                faults.push(page.fault(format!("the menus have no {entry}")));
            }
        }
        // Capitals stand for any word, and a last dot for the endings that follow.
        let is_an_id = |code: &&String| {
            code.contains('.')
                && !code.ends_with('.')
                && !code.contains(|letter: char| letter.is_uppercase() || letter == ' ')
        };
        let unknown = page.commands.iter().filter(is_an_id).filter(|id| designer.host().command(id).is_none());
        faults.extend(unknown.map(|id| page.fault(format!("there is no command {id}"))));
    }
    assert_none(faults);
}

/// The options of `maquette` and of each command, by the words that name it.
fn usage(sandbox: &Sandbox, command: &str, all: &mut BTreeMap<String, Vec<String>>) {
    let help = sandbox.run(command.split_whitespace().chain(["-h"])).exits(0).stdout;
    let section = |title: &'static str| {
        help.lines().skip_while(move |line| *line != title).skip(1).take_while(|line| !line.is_empty())
    };
    let options =
        section("Options:").filter_map(|line| line.split_whitespace().take(2).find(|word| word.starts_with("--")));
    all.insert(command.into(), options.map(String::from).collect());
    let names =
        section("Commands:").filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").for_each(|name| usage(sandbox, format!("{command} {name}").trim(), all));
}

/// The words that a line gives to the program, if it runs it.
fn arguments(line: &str) -> Option<Vec<&str>> {
    let line = line.trim_start_matches("$ ").rsplit(" | ").next()?;
    let rest =
        ["maquette ", "cargo run -- ", "cargo run --release -- "].iter().find_map(|start| line.strip_prefix(start))?;
    let words = rest.split_whitespace().take_while(|word| !["#", "&&", ">"].contains(word));
    Some(words.map(|word| word.trim_matches(['[', ']'])).collect())
}

#[test]
fn command_lines_in_the_pages_are_the_programs_own_and_all_of_those_are_documented() {
    let mut commands = BTreeMap::new();
    usage(&Sandbox::default(), "", &mut commands);
    assert!(commands["plugin new"].contains(&"--lang".into()));
    let mut faults = Vec::new();
    for page in Page::all() {
        for (line, words) in page.code.iter().filter_map(|line| Some((line, arguments(line)?))) {
            let named = (0..=words.len().min(2))
                .rev()
                .map(|count| words[..count].join(" "))
                .find(|name| commands.contains_key(name));
            let (command, mut fault) =
                (named.unwrap(), |what: String| faults.push(page.fault(format!("`{line}`: {what}"))));
            let next = words.get(command.split_whitespace().count());
            let has_more = commands.keys().any(|other| *other != command && other.starts_with(&command));
            if let Some(word) = next.filter(|word| has_more && word.chars().all(|letter| letter.is_ascii_lowercase())) {
                fault(format!("{word} is no command"));
            }
            for word in &words {
                if word.starts_with("--") && !commands[&command].iter().any(|option| option == word) {
                    fault(format!("there is no option {word}"));
                } else if word.starts_with("samples/") && !word.ends_with("/build") && !workspace().join(word).exists()
                {
                    fault(format!("there is no {word}"));
                }
            }
        }
    }
    let page = Page::read(&workspace().join("docs/command-line.md"));
    for (command, options) in &commands {
        let start = format!("maquette {command}");
        let lines: Vec<_> =
            page.code.iter().filter(|code| code.starts_with(&start) || code.starts_with("--")).collect();
        let missing = options.iter().chain([&start]).filter(|word| !lines.iter().any(|line| line.contains(*word)));
        faults.extend(missing.map(|word| page.fault(format!("{word}, of `{start}`, is missing"))));
    }
    assert_none(faults);
}
