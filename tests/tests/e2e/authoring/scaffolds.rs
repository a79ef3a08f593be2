//! `maquette plugin new`, and the tutorial's code built into what it writes.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use maquette_host::{Host, Options};
use maquette_model::{Id, Space, Value};
use maquette_stage::Part;
use maquette_tests::{Run, Sandbox, program, program_folder, workspace};

use super::toolchain::{host_with, library_name, make, options_with, validated};

/// The tutorial's blocks of code in one language.
fn tutorial(language: &str) -> Vec<String> {
    let page = std::fs::read_to_string(workspace().join("docs/plugin-tutorial.md")).unwrap().replace("\r\n", "\n");
    let blocks = page.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).map(String::from).collect()
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

/// The commands that `plugin new` says to run next.
fn next_commands(run: &Run) -> Vec<String> {
    let commands = run.stdout.lines().filter_map(|line| line.strip_prefix("  "));
    commands.map(|line| line.replace(program().to_str().unwrap(), "maquette").replace('\\', "/")).collect()
}

fn use_the_chest(host: &Host, type_id: &str) -> Id {
    let chest = host.create(type_id, None, &[("gold", Value::Int(25))]).unwrap();
    assert_eq!(host.get(chest, "gold", Space::Local).unwrap(), Some(Value::Int(25)));
    assert!(host.set(&[chest], "gold", Some(Value::Int(-1)), Space::Local).is_err());
    assert!(host.supports(chest, "rotate").unwrap());
    assert_eq!(host.stage().bounds_of([chest]).map(|bounds| bounds.max.x), Some(0.5));
    chest
}

/// Builds the sandbox's `dungeon`, and gives a folder with its library. The SDK's dependencies stay built between runs.
fn cargo_build(sandbox: &Sandbox) -> PathBuf {
    let target = program_folder().with_file_name("scaffold");
    let mut cargo = sandbox.command(env!("CARGO"));
    cargo.args(["build", "--offline", "--manifest-path", "dungeon/Cargo.toml"]).env("CARGO_TARGET_DIR", &target);
    let run = Run::of(cargo.env("CARGO_INCREMENTAL", "0").env("CARGO_PROFILE_DEV_DEBUG", "false")).exits(0);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    // A library that this process has loaded cannot be loaded afresh from the same path.
    let folder = tempfile::tempdir_in(sandbox.path("")).unwrap().keep();
    std::fs::copy(target.join("debug").join(library_name("dungeon")), folder.join(library_name("dungeon"))).unwrap();
    folder
}

#[test]
fn the_rust_scaffold_builds_offline_and_grows_into_the_tutorials_plugin() {
    let sandbox = Sandbox::default();
    let run = sandbox.run(["plugin", "new", "dungeon"]).exits(0);
    let expected = [
        "cargo build --manifest-path dungeon/Cargo.toml".into(),
        format!("maquette plugin validate dungeon/target/debug/{}", library_name("dungeon")),
        "maquette --plugin-dir dungeon/target/debug".into(),
    ];
    assert_eq!(next_commands(&run), expected);
    let (written, [first, grown]) = (text(&sandbox, "dungeon/src/lib.rs"), tutorial("rust").try_into().unwrap());
    assert_eq!(written, first, "the tutorial shows what `plugin new` writes");
    assert!(!written.contains("unsafe") && !grown.contains("unsafe"));

    let folder = cargo_build(&sandbox);
    use_the_chest(&host_with(&sandbox, &folder), "dungeon.chest");
    validated(&sandbox, &folder.join(library_name("dungeon")));

    sandbox.write("dungeon/src/lib.rs", grown);
    let folder = cargo_build(&sandbox);
    validated(&sandbox, &folder.join(library_name("dungeon")));
    let host = host_with(&sandbox, &folder);
    let chest = use_the_chest(&host, "dungeon.chest");
    shows_a_skull_when_trapped(&host, chest);
    let gold = || host.get(chest, "gold", Space::Local).unwrap();
    host.select(&[chest]);
    host.run_command("dungeon.double_gold", None).unwrap();
    assert_eq!(gold(), Some(Value::Int(50)));
    host.run_command("edit.undo", None).unwrap();
    assert_eq!(gold(), Some(Value::Int(25)));
    let complaints = || host.problems().into_iter().filter(|problem| problem.check == "dungeon.empty_chests").count();
    assert_eq!(complaints(), 0);
    host.set(&[chest], "gold", Some(Value::Int(0)), Space::Local).unwrap();
    assert_eq!(complaints(), 1);
}

fn shows_a_skull_when_trapped(host: &Host, chest: Id) {
    let is_skull = |part: &Part| matches!(part, Part::Sprite(sprite) if sprite.icon == "skull");
    let has_skull = || host.stage().get(chest).unwrap().parts.iter().any(is_skull);
    assert!(!has_skull());
    host.set(&[chest], "trapped", Some(true.into()), Space::Local).unwrap();
    assert!(has_skull());
}

#[test]
fn the_tutorials_c_is_reloaded_into_a_running_editor() {
    let sandbox = Sandbox::default();
    sandbox.run(["plugin", "new", "crypt", "--lang", "c"]).exits(0);
    make(&sandbox, "crypt", &[]);
    let host = Host::new(&Options { live: true, ..options_with(&sandbox, &sandbox.path("crypt")) }).unwrap();
    let chest = use_the_chest(&host, "crypt.chest");

    let [code] = tutorial("c").try_into().unwrap();
    sandbox.write("crypt/plugin.c", code);
    make(&sandbox, "crypt", &["--always-make".into()]);
    // The deadline only turns a hang into a failure.
    let deadline = Instant::now() + Duration::from_secs(90);
    while host.get(chest, "trapped", Space::Local).unwrap().is_none() {
        assert!(Instant::now() < deadline, "it was not reloaded: {:?}", host.console().take());
        std::thread::sleep(Duration::from_millis(20));
        host.tick().unwrap();
    }
    assert_eq!(host.get(chest, "gold", Space::Local).unwrap(), Some(Value::Int(25)));
    shows_a_skull_when_trapped(&host, chest);
}

#[test]
fn two_c_scaffolds_build_into_their_folders_and_load_from_one() {
    let sandbox = Sandbox::default();
    for (folder, id) in [("games/My Game-2", "my_game_2"), ("crypt", "crypt")] {
        sandbox.run(["plugin", "new", folder, "--lang", "c"]).exits(0);
        make(&sandbox, folder, &[]);
        let library = Path::new(folder).join(library_name(id));
        validated(&sandbox, &library);
        sandbox.write(Path::new("both").join(library_name(id)), sandbox.read(library));
    }
    let host = host_with(&sandbox, &sandbox.path("both"));
    use_the_chest(&host, "my_game_2.chest");
    use_the_chest(&host, "crypt.chest");
}

#[cfg(unix)]
#[test]
fn the_printed_commands_work_as_they_are_typed() {
    let sandbox = Sandbox::default();
    let run = sandbox.run(["plugin", "new", "Ann's game", "--lang", "c"]).exits(0);
    let commands: Vec<&str> = run.stdout.lines().filter_map(|line| line.strip_prefix("  ")).collect();
    // The last would open the window.
    let script = format!("{} plugin list", commands.join(" && "));
    let listed = Run::of(sandbox.command("sh").args(["-c", &script])).exits(0).stdout;
    assert!(listed.lines().any(|line| line.starts_with("ann_s_game ") && !line.contains("not loaded")), "{listed}");
}

#[test]
fn a_scaffold_needs_an_empty_folder_with_a_usable_name() {
    let sandbox = Sandbox::default();
    sandbox.write("taken/plugin.c", "mine");
    for (folder, cause) in [("taken", "not empty"), ("taken/plugin.c", "cannot be"), ("---/…", "needs a letter")] {
        let run = sandbox.run(["plugin", "new", "--lang", "c", "--", folder]).exits(1);
        assert!(run.stderr.contains(cause), "{run:?}");
    }
    assert_eq!(text(&sandbox, "taken/plugin.c"), "mine");
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1);

    std::fs::create_dir(sandbox.path("here")).unwrap();
    Run::of(sandbox.command(program()).current_dir(sandbox.path("here")).args(["plugin", "new", "."])).exits(0);
    assert!(text(&sandbox, "here/src/lib.rs").contains("export_plugin!(\"here\""));
}
