//! A machine with no display, without one of the window's libraries, or with no OpenGL or an old one.

use maquette_tests::{Display, Run, Sandbox, program};

use crate::headless::expect::mentions;
use crate::headless::scenes::TRIANGLE;

type Variables<'a> = &'a [(&'a str, &'a str)];

const OLD: [(&str, &str); 2] = [("MESA_GL_VERSION_OVERRIDE", "2.1"), ("MESA_GLES_VERSION_OVERRIDE", "2.0")];

/// Runs the program where these libraries cannot be loaded, since an empty file of each name is found first.
#[track_caller]
fn fails(arguments: &[&str], libraries: &[&str], variables: Variables, wanted: &[&str]) {
    let sandbox = Sandbox::default();
    sandbox.write("wall.obj", TRIANGLE);
    libraries.iter().for_each(|name| drop(sandbox.write(format!("lib/{name}"), "")));
    // A window that opened after all would otherwise never close.
    let mut command = sandbox.command("timeout");
    command.arg("60").arg(program()).args(arguments).env("LD_LIBRARY_PATH", sandbox.path("lib"));
    let run = Run::of(command.envs(variables.iter().copied())).exits(1);
    mentions(&run.stderr, wanted);
    assert!(!run.stderr.contains("panicked") && !run.stderr.contains(".rs:"), "{}", run.stderr);
}

#[test]
fn the_window_says_what_to_do_with_no_display() {
    fails(&[], &[], &[], &["no display", "xvfb"]);
    fails(&[], &[], &[("DISPLAY", "nonsense")], &["cannot open the window", "display"]);
}

#[test]
fn the_window_says_what_to_install() {
    let sandbox = Sandbox::default();
    let display = Display::start(&sandbox);
    let on = ("DISPLAY", display.name());
    fails(&[], &["libxkbcommon-x11.so.0", "libXi.so.6"], &[on], &["apt-get install libxi6 libxkbcommon-x11-0"]);
    fails(&[], &["libwayland-client.so.0"], &[("WAYLAND_DISPLAY", "none")], &["apt-get install libwayland-client0"]);
    let advice = ["OpenGL 3.3", "libgl1-mesa-dri"];
    fails(&[], &["libGL.so.1", "libGL.so", "libEGL.so.1", "libEGL.so"], &[on], &advice);
    fails(&[], &["libGLX_mesa.so.0", "libGLX_indirect.so.0", "libEGL_mesa.so.0"], &[on], &advice);
    fails(&[], &[], &[on, OLD[0], OLD[1]], &advice);
}

#[test]
fn render_says_what_to_install() {
    let (render, advice) = (["render", "wall.obj", "wall.png"], ["libegl-mesa0", "libgl1-mesa-dri"]);
    fails(&render, &["libEGL.so.1", "libEGL.so"], &[], &advice);
    fails(&render, &["libEGL_mesa.so.0"], &[], &advice);
    fails(&render, &[], &OLD, &["OpenGL 3.3", "libgl1-mesa-dri"]);
}
