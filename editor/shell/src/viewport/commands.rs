//! The commands that arrange the viewports and steer their cameras.

use std::cell::RefCell;
use std::f64::consts::PI;
use std::rc::Rc;

use maquette_host::{Command, CommandState, Error, Host, Result};
use maquette_model::{Arguments, Id, Pose, Space, Value, names};
use maquette_render::Shading;

use super::camera::SIDES;
use super::split::Split;
use super::views::{Views, chosen_camera};
use super::{Camera, placing, switches};
use crate::desk::{Desk, Request};
use crate::tabs::VIEWPORT;

pub const LOOK_MENU: &str = "View/Look from";
pub const SHADING_MENU: &str = "View/Shading";
pub const BOOKMARK_MENU: &str = "View/Bookmarks";
/// Each with its label and icon.
pub const SHADINGS: [(Shading, &str, &str); 3] = [
    (Shading::Shaded, "Shaded", "sphere"),
    (Shading::Unlit, "Unlit", "circle"),
    (Shading::Wireframe, "Wireframe", "cube-transparent"),
];
const ORBIT_STEP: f64 = PI / 12.0;

/// Makes commands that act on the current viewport, or the one that the argument `viewport` numbers from 1.
pub struct Maker<'a>(&'a Rc<RefCell<Views>>);

impl Maker<'_> {
    pub fn command(
        &self,
        id: &str,
        label: &str,
        run: impl Fn(&Host, &mut Views, &Value) -> Result + 'static,
    ) -> Command {
        let views = self.0.clone();
        Command::new(&format!("view.{id}"), label, move |host, arguments| {
            let views = &mut *views.borrow_mut();
            views.follow_scene(host);
            if let Some(given) = arguments.entry("viewport") {
                let pane = given.to::<i64>().and_then(|number| usize::try_from(number).ok()?.checked_sub(1));
                let pane = pane.filter(|pane| views.shown().contains(pane));
                views.hovered = Some(pane.ok_or_else(|| Error::refused("no viewport of that number is showing"))?);
            }
            views.active = views.current();
            run(host, views, arguments)?;
            views.arrangement.store(host)
        })
        .taking(&["viewport"])
    }

    fn steering(&self, id: &str, label: &str, change: impl Fn(&mut Camera) + 'static) -> Command {
        self.command(id, label, move |host, views, _| {
            views.steer(host, views.active, &change);
            Ok(())
        })
    }

    pub fn ticked(&self, test: impl Fn(&Host, &Views) -> bool + 'static) -> impl Fn(&Host) -> CommandState + 'static {
        let views = self.0.clone();
        move |host| CommandState { disabled: false, checked: test(host, &views.borrow()) }
    }

    pub fn enabled(&self, test: impl Fn(&Host, &Views) -> bool + 'static) -> impl Fn(&Host) -> bool + 'static {
        let views = self.0.clone();
        move |host| test(host, &views.borrow())
    }
}

pub fn add(host: &Host, desk: &Rc<Desk>, views: &Rc<RefCell<Views>>) {
    let (make, desk) = (&Maker(views), desk.clone());
    let drop = make
        .command("drop", "Drop an asset at the pointer", move |_, views, arguments| {
            views.dropped.push(Arguments::of(arguments).required_text("asset")?.into());
            desk.request(Request::Show(VIEWPORT.into()));
            Ok(())
        })
        .taking(&["asset"])
        .with_help("Does as dropping the file `asset` on the window would");
    let place = Command::new("view.place", "Place", placing::place)
        .taking(&["asset", "type"])
        .with_help("Puts an `asset` or a `type` in the middle of the view")
        .needing_arguments();
    let others = switches::commands().into_iter().chain([place, drop.needing_arguments()]).collect();
    let all = [arranging(make), looking(make), super::flat::commands(make), shading(make), bookmarks(make), others];
    all.into_iter().flatten().for_each(|command| host.add_command(command));
}

fn arranging(make: &Maker) -> Vec<Command> {
    let split = |(split, id, label): (Split, &str, &str)| {
        let run = move |_: &Host, views: &mut Views, _: &Value| {
            (views.arrangement.split, views.arrangement.maximised) = (split, None);
            Ok(())
        };
        (make.command(&format!("split.{id}"), label, run).listed("View/Viewports", "split", "", ""))
            .with_state(make.ticked(move |_, views| views.arrangement.split == split))
    };
    let maximise = make.command("maximise", "Maximise the viewport", |_, views, _| {
        let Views { arrangement, active, .. } = views;
        if arrangement.split == Split::Single {
            (arrangement.split, arrangement.maximised) = (Split::Four, None);
        } else {
            arrangement.maximised = arrangement.maximised.is_none().then_some(*active);
        }
        Ok(())
    });
    let maximise = (maximise.listed("View/Viewports", "maximise", "arrows-out-simple", "Shift+Space"))
        .with_help("Gives one viewport all the room, or brings the others back. A single viewport becomes four")
        .with_state(make.ticked(|_, views| views.arrangement.maximised.is_some()));
    Split::ALL.into_iter().map(split).chain([maximise]).collect()
}

fn looking(make: &Maker) -> Vec<Command> {
    let mut commands = Vec::new();
    for ((side, axis), key) in SIDES.into_iter().zip(["7", "", "1", "", "3", ""]) {
        let command =
            make.steering(&side.to_lowercase(), &format!("{side} view"), move |camera| camera.look_from(axis));
        let faces = move |host: &Host, views: &Views| views.camera(host, views.current()).side() == Some(side);
        commands.push(command.listed(LOOK_MENU, "sides", "", key).with_state(make.ticked(faces)));
    }
    commands.push(
        make.steering("opposite", "Opposite side", Camera::flip)
            .with_help("Looks back at the same point from the other side")
            .listed(LOOK_MENU, "sides", "swap", "9"),
    );
    for (way, key, yaw, pitch) in
        [("left", "4", -1.0, 0.0), ("right", "6", 1.0, 0.0), ("up", "8", 0.0, 1.0), ("down", "2", 0.0, -1.0)]
    {
        let turn = move |camera: &mut Camera| camera.turn(yaw * ORBIT_STEP, pitch * ORBIT_STEP);
        let command = make.steering(&format!("orbit_{way}"), &format!("Orbit {way}"), turn);
        commands.push(command.listed("View/Orbit", "orbit", &format!("arrow-{way}"), key));
    }
    let toggle = |camera: &mut Camera| camera.set_orthographic(!camera.is_orthographic());
    commands.extend([
        (make
            .steering("orthographic", "Orthographic", toggle)
            .with_help("Takes the perspective away, or brings it back")
            .listed(LOOK_MENU, "lens", "perspective", "5"))
        .with_state(make.ticked(|host, views| views.camera(host, views.current()).is_orthographic())),
        (make.command("through_camera", "Look through the camera", look_through).taking(&["id"]))
            .listed(LOOK_MENU, "camera", "video-camera", "0")
            .with_help("Shows what the selected camera sees, or else the first, and follows it")
            .with_state(make.ticked(|host, views| views.through(host, views.current()).is_some())),
        (make.command("camera_to_view", "Move the camera to this view", camera_to_view))
            .listed(LOOK_MENU, "camera", "camera-rotate", "Ctrl+0")
            .with_help("Puts the selected camera, or else the first, where you are looking from")
            .needing("a camera in the scene")
            .enabled_if(|host| chosen_camera(host).is_ok()),
    ]);
    commands
}

/// Takes the camera's `id`, which may be left out.
fn look_through(host: &Host, views: &mut Views, arguments: &Value) -> Result {
    let wanted = match Arguments::of(arguments).optional::<Id>("id")? {
        Some(id) => {
            let id = Some(id).filter(|id| host.stage().cameras().iter().any(|(camera, _)| camera == id));
            Some(id.ok_or_else(|| Error::refused("`id` is not that of a camera which is shown"))?)
        }
        None if views.through(host, views.active).is_some() => None,
        None => Some(chosen_camera(host)?.0),
    };
    views.sights.through[views.active] = wanted;
    Ok(())
}

fn camera_to_view(host: &Host, views: &mut Views, _: &Value) -> Result {
    let ((id, _), camera) = (chosen_camera(host)?, views.camera(host, views.active));
    let pose = Pose { position: camera.position(), rotation: camera.rotation(), ..Pose::IDENTITY }.tidied();
    host.transact("Move camera", || {
        host.set(&[id], names::POSITION, Some(pose.position.into()), Space::World)?;
        host.set(&[id], names::ROTATION, Some(pose.rotation.into()), Space::World)
    })?;
    views.sights.through[views.active] = Some(id);
    Ok(())
}

fn shading(make: &Maker) -> Vec<Command> {
    let choose = |(shading, label, icon): (Shading, &str, &str)| {
        let command = make.command(&label.to_lowercase(), label, move |_, views, _| {
            views.arrangement.shadings[views.active].0 = shading;
            Ok(())
        });
        let is_chosen = move |_: &Host, views: &Views| views.shading(views.current()) == shading;
        command.listed(SHADING_MENU, "shading", icon, "").with_state(make.ticked(is_chosen))
    };
    let next = make
        .command("next_shading", "Next shading", |_, views, _| {
            let shading = &mut views.arrangement.shadings[views.active].0;
            *shading = match shading {
                Shading::Shaded => Shading::Wireframe,
                Shading::Wireframe => Shading::Unlit,
                Shading::Unlit => Shading::Shaded,
            };
            Ok(())
        })
        .with_help("Goes round shaded, wireframe and unlit");
    SHADINGS.into_iter().map(choose).chain([next.listed(SHADING_MENU, "next", "arrows-clockwise", "Z")]).collect()
}

fn bookmarks(make: &Maker) -> Vec<Command> {
    let go = |slot: u8| {
        let command =
            make.command(&format!("bookmark.{slot}"), &format!("Go to bookmark {slot}"), move |host, views, _| {
                let saved = views.sights.bookmarks.get(&slot).copied();
                let saved = saved.ok_or_else(|| Error::refused(format!("this scene has no bookmark {slot}")))?;
                views.steer(host, views.active, |camera| *camera = saved);
                Ok(())
            });
        (command.listed(BOOKMARK_MENU, "go", "bookmark-simple", &format!("Alt+{slot}")))
            .needing("that bookmark to be set")
            .enabled_if(make.enabled(move |_, views| views.sights.bookmarks.contains_key(&slot)))
    };
    let set = |slot: u8| {
        let command =
            make.command(&format!("set_bookmark.{slot}"), &format!("Set bookmark {slot}"), move |host, views, _| {
                let camera = views.camera(host, views.active);
                views.sights.bookmarks.insert(slot, camera);
                host.console().write(maquette_host::Level::Info, format!("This view is now bookmark {slot}"));
                views.store(host)
            });
        command.listed(&format!("{BOOKMARK_MENU}/Set"), "set", "bookmark-simple", &format!("Ctrl+{slot}"))
    };
    let clear = make.command("clear_bookmarks", "Clear this scene's bookmarks", |host, views, _| {
        views.sights.bookmarks.clear();
        views.store(host)
    });
    let clear = (clear.listed(BOOKMARK_MENU, "clear", "trash", ""))
        .enabled_if(make.enabled(|_, views| !views.sights.bookmarks.is_empty()));
    (1..=9).map(go).chain((1..=9).map(set)).chain([clear]).collect()
}
