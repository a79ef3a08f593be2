//! The game's screen: its camera, its pointer, and what is drawn over it.

use maquette_abi::MQ_CONTROLS_FREE_POINTER;
use maquette_marshal::{Arena, Lend};
use maquette_model::glam::{DQuat, DVec2, DVec3};
use maquette_model::hud::{self, DebugShape, HudItem};
use maquette_model::visual::Camera;
use maquette_model::{Colour, Text};

use crate::call::lend;
use crate::{Editor, Result};

/// How a game is played.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Controls {
    /// Whether the game gets a visible [pointer](Editor::play_pointer), rather than capturing the mouse to look around.
    pub free_pointer: bool,
    /// A line of help above the game. Empty for the usual one.
    pub hint: Text,
}

/// The free pointer, whether from the player or a recording. Its buttons are the keys `MouseLeft`, `MouseRight` and
/// `MouseMiddle`, and `Shift`, `Ctrl` and `Alt` are keys too.
#[derive(Clone, Copy, PartialEq, Debug)]
#[non_exhaustive]
pub struct PlayPointer {
    /// Points from the top left.
    pub position: DVec2,
    /// The screen's size in points, of which it is always 720 high.
    pub screen: DVec2,
    /// Notches turned away from the player in this tick.
    pub wheel: f64,
    /// Whether it is over the game, or dragging from there.
    pub is_over: bool,
}

impl Editor<'_> {
    /// Sets the player's view.
    pub fn set_player_camera(self, position: DVec3, rotation: DQuat, camera: Camera) -> Result {
        let (position, rotation) = (position.to_array(), rotation.to_array());
        let camera = camera.lend(&mut Arena::default());
        // SAFETY: the context is valid, and the arrays and the camera outlast the call.
        self.tell_play(|play, ctx| unsafe { (play.set_camera)(ctx, position.as_ptr(), rotation.as_ptr(), &camera) })
    }

    /// Says how the game is played, until play ends or goes on to another scene.
    pub fn set_controls(self, controls: Controls) -> Result {
        let flags = u32::from(controls.free_pointer) * MQ_CONTROLS_FREE_POINTER;
        // SAFETY: the context is valid.
        self.tell_play(|play, ctx| unsafe { (play.set_controls)(ctx, flags, lend(&controls.hint)) })
    }

    /// Where the pointer is, in a game that has [freed it](Controls::free_pointer).
    pub fn play_pointer(self) -> PlayPointer {
        PlayPointer {
            position: DVec2::new(self.control_axis("pointer_x"), self.control_axis("pointer_y")),
            screen: hud::screen(self.control_axis("screen_width")),
            wheel: self.control_axis("wheel"),
            is_over: self.control_axis("pointer_over") != 0.0,
        }
    }

    /// The origin and unit direction of the ray through a point of the screen.
    pub fn ray_through(self, point: DVec2) -> Option<(DVec3, DVec3)> {
        let mut ray = [[0.0; 3]; 2];
        // SAFETY: the context is valid, and the array outlasts the call.
        let found = self.ask_play(|play, ctx| unsafe { (play.ray)(ctx, point.x, point.y, ray.as_mut_ptr().cast()) });
        found.then(|| (ray[0].into(), ray[1].into()))
    }

    /// Where a point in the world is on the screen, or `None` if it is behind the eye.
    pub fn on_screen(self, world: DVec3) -> Option<DVec2> {
        let (world, mut point) = (world.to_array(), [0.0; 2]);
        // SAFETY: the context is valid, and the arrays outlast the call.
        let found = self.ask_play(|play, ctx| unsafe { (play.project)(ctx, world.as_ptr(), point.as_mut_ptr()) });
        found.then(|| point.into())
    }

    /// Draws over the game, in front of what was drawn before. Only in [`System::draw`](super::System::draw).
    pub fn show_in_hud(self, item: &HudItem) -> Result {
        let arena = &mut Arena::default();
        // SAFETY: the context is valid, and the item and the arena outlast the call.
        self.tell_play(|play, ctx| unsafe { (play.show)(ctx, &item.lend(arena)) })
    }

    /// The same for a shape at a point in the world.
    pub fn show_debug_shape(self, at: DVec3, shape: &DebugShape, colour: Colour) -> Result {
        self.show_in_hud(&shape.item(at, colour))
    }
}
