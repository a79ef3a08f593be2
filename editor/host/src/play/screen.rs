//! What the player sees: the camera, and what is drawn over it.

use maquette_model::glam::DVec2;
use maquette_model::visual::Projection;
use maquette_model::{Id, Text, hud};
use maquette_stage::View;

use crate::Host;

#[derive(Default)]
pub(crate) struct Screen {
    pub player_view: Option<View>,
    pub free_pointer: bool,
    pub hint: Text,
    /// The scene's camera that logic has cut to.
    camera: Option<Id>,
    /// The view that is being left, when that began, and how long it takes.
    blend: Option<(View, f64, f64)>,
}

impl Host {
    /// Says where the designer's camera is, for playing from there.
    pub fn set_eye(&self, view: View) {
        self.play.eye.set(Some(view));
    }

    /// Says how many pixels wide and high the game's picture is.
    pub fn set_play_size(&self, pixels: DVec2) {
        self.play.view_size.set(Some(pixels));
    }

    /// The view that a system has given the player.
    pub fn player_view(&self) -> Option<View> {
        self.with_session(|session| session.screen.player_view)?
    }

    /// The camera that logic has cut to, or else the player's, the scene's first or the designer's.
    pub fn play_view(&self) -> Option<View> {
        let time = self.play_state()?.time;
        let (camera, blend) = self.with_session(|session| (session.screen.camera, session.screen.blend))?;
        let cut = camera.and_then(|camera| self.stage().cameras().into_iter().find(|(id, _)| *id == camera));
        let view = cut.map(|(_, view)| view).or(self.player_view());
        let view = view.or_else(|| Some(self.stage().cameras().first()?.1)).or(self.play.eye.get())?;
        Some(match blend {
            Some((from, began, seconds)) if time < began + seconds => between(from, view, (time - began) / seconds),
            _ => view,
        })
    }

    /// The view, and the screen's size in points as the controls have it, so that a replay aims where the player did.
    pub(crate) fn view_and_screen(&self) -> Option<(View, DVec2)> {
        let width = self.with_scene(|scene| scene.axis("screen_width")).unwrap_or_default();
        Some((self.play_view()?, hud::screen(width)))
    }

    pub(super) fn cut_to(&self, camera: Option<Id>, seconds: f64) {
        let blend = self.play_view().zip(self.play_state()).map(|(from, state)| (from, state.time, seconds));
        self.with_session(|session| (session.screen.camera, session.screen.blend) = (camera, blend));
    }
}

fn between(from: View, to: View, share: f64) -> View {
    let eased = share * share * (3.0 - 2.0 * share);
    let projection = match (from.projection, to.projection) {
        (Projection::Perspective(a), Projection::Perspective(b)) => Projection::Perspective(a + (b - a) * eased),
        (_, other) => other,
    };
    let (position, rotation) = (from.position.lerp(to.position, eased), from.rotation.slerp(to.rotation, eased));
    View { position, rotation, projection, ..to }
}
