//! `--help`, `--version` and completions.

use maquette_tests::{Run, Sandbox, program};

use crate::headless::expect::mentions;

/// The lines under a heading of a help text.
fn section<'a>(help: &'a str, heading: &str) -> impl Iterator<Item = &'a str> {
    help.lines().skip_while(move |line| *line != heading).skip(1).take_while(|line| !line.is_empty()).map(str::trim)
}

#[test]
fn every_commands_help_has_examples_and_none_is_wrong_usage() {
    let sandbox = Sandbox::default();
    let (mut commands, mut seen) = (vec![String::new()], 0);
    while let Some(command) = commands.pop() {
        let help = sandbox.run(command.split_whitespace().chain(["--help"])).exits(0).stdout;
        let inner = section(&help, "Commands:").filter_map(|line| line.split(' ').next());
        commands.extend(inner.filter(|name| *name != "help").map(|name| format!("{command} {name}")));
        let examples: Vec<&str> = section(&help, "Examples:").filter(|line| !line.starts_with('#')).collect();
        assert!(!examples.is_empty(), "maquette{command} has no example");
        for example in examples {
            assert!(example.starts_with(&format!("maquette{command}")), "{example}");
            let arguments = example.split(' ').skip(1).take_while(|word| !["<", ">"].contains(word));
            // `git-setup` must not find a repository that the temporary folder is in.
            let run = Run::of(sandbox.command(program()).args(arguments).env("GIT_DIR", "none"));
            assert!(matches!(run.code, Some(0 | 1)), "{example}: {run:?}");
        }
        seen += 1;
    }
    assert!(seen >= 20, "{seen}");
}

#[test]
fn the_version_is_the_packages() {
    let version = Sandbox::default().run(["--version"]).exits(0).stdout;
    assert_eq!(version, format!("maquette {}\n", env!("CARGO_PKG_VERSION")));
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_and_samples_and_other_shells_get_a_script() {
    let sandbox = Sandbox::default();
    sandbox.write("script", sandbox.run(["completions", "bash"]).exits(0).stdout);
    for (typed, wanted) in [("conv", "convert\n"), ("sample copy tid", "tidewater\n")] {
        let ask = format!(
            "source ./script; COMP_WORDS=(maquette {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); \
             _maquette maquette ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}; echo ${{COMPREPLY[*]}}"
        );
        assert_eq!(Run::of(sandbox.command("bash").args(["-c", &ask])).exits(0).stdout, wanted);
    }
    for shell in ["zsh", "fish", "powershell", "elvish"] {
        mentions(&sandbox.run(["completions", shell]).exits(0).stdout, &["git-setup", "without-plugin"]);
    }
}
