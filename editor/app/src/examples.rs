//! The examples that end each command's `--help`.

use clap::Command;

/// A command, with the commands that it is under, and its examples, each as what it does and its arguments.
const EXAMPLES: &[(&str, &[(&str, &str)])] = &[
    (
        "",
        &[
            ("Open the editor", ""),
            ("Take a copy of a sample project", "sample copy harbour"),
            ("Open it", "harbour"),
            ("Open a scene, with the plugins in a folder too", "level.mq.json --plugin-dir my-plugins"),
            ("Read about one command", "help convert"),
        ],
    ),
    ("rpc", &[("Answer the calls in a file, one a line", "rpc < calls.jsonl")]),
    (
        "info",
        &[
            ("Count a scene's objects and triangles", "info level.mq.json"),
            ("The same of a model, as JSON", "info wall.glb --json"),
        ],
    ),
    (
        "convert",
        &[
            ("Make a scene binary", "convert level.mq.json level.mqb"),
            ("Import a Tiled map", "convert cave.tmx cave.mq.json"),
            ("Export glTF for Godot", "convert level.mq.json out/level.glb --option preset=godot"),
        ],
    ),
    (
        "export",
        &[
            ("Write every target in maquette.toml", "export harbour"),
            ("Write one of them", "export harbour --target godot"),
        ],
    ),
    (
        "check",
        &[
            ("Check every scene of a project", "check harbour"),
            ("Check one, for a script", "check level.mq.json --json"),
        ],
    ),
    (
        "render",
        &[
            ("Make a thumbnail of a model", "render wall.glb wall.png --size 256x256"),
            ("Draw a scene three seconds into play", "render level.mq.json shots/level.png --time 3"),
        ],
    ),
    ("diff", &[("See what a save changed", "diff old.mq.json level.mq.json")]),
    ("merge", &[("Bring their changes into ours", "merge base.mq.json ours.mq.json theirs.mq.json")]),
    (
        "play",
        &[
            ("Run ten seconds of logic", "play level.mq.json --seconds 10"),
            (
                "Replay a recording, and keep what happened",
                "play level.mq.json --seconds 30 --inputs run.mqr --trace run.txt",
            ),
        ],
    ),
    (
        "test",
        &[
            ("Run a project's level tests", "test boulder-puzzle"),
            ("With the project's own plugins", "test my-game --trust"),
        ],
    ),
    ("git-setup", &[("In the repository that you are in", "git-setup")]),
    ("plugin", &[("Start a plugin of your own", "plugin new my-game"), ("See what is loaded", "plugin list")]),
    ("plugin list", &[("See whether yours loads, and why not", "plugin list --plugin-dir my-plugins")]),
    ("plugin new", &[("In Rust", "plugin new my-game"), ("In C", "plugin new my-tools --lang c")]),
    ("plugin validate", &[("Check a library that you have built", "plugin validate libmaquette_plugin_my_game.so")]),
    ("sample", &[("See what there is", "sample list"), ("Take a copy of one", "sample copy island")]),
    ("sample list", &[("See what there is", "sample list")]),
    (
        "sample copy",
        &[("Into ./island", "sample copy island"), ("Into another folder", "sample copy tidewater games/isle")],
    ),
    (
        "completions",
        &[
            ("For bash", "completions bash > ~/.local/share/bash-completion/completions/maquette"),
            ("For fish", "completions fish > ~/.config/fish/completions/maquette.fish"),
            ("For zsh, into a folder that is in its fpath", "completions zsh > ~/.zfunc/_maquette"),
        ],
    ),
];

/// Gives a command and those under it their examples. `path` is what follows `maquette` to reach it.
pub fn attach(command: Command, path: &str) -> Command {
    let command = command.mut_subcommands(|inner| {
        let path = format!("{path} {}", inner.get_name());
        attach(inner, path.trim_start())
    });
    let Some((_, examples)) = EXAMPLES.iter().find(|(of, _)| *of == path) else { return command };
    let heading = *command.get_styles().get_header();
    let example =
        |(purpose, arguments): &(&str, &str)| format!("  # {purpose}\n  maquette {arguments}").trim_end().into();
    let examples: Vec<String> = examples.iter().map(example).collect();
    command.after_help(format!("{heading}Examples:{heading:#}\n{}", examples.join("\n")))
}
