//! What the player sees: the camera, and what is drawn over it.

use maquette_model::glam::DVec2;
use maquette_model::visual::Projection;
use maquette_model::{Colour, Id, Text};
use maquette_stage::View;

use crate::Host;

/// A rectangle over the game, as `MqHudItem` describes it.
#[derive(Clone, PartialEq, Debug)]
#[expect(missing_docs, reason = "the ABI documents the fields")]
pub struct HudItem {
    pub anchor: DVec2,
    pub offset: DVec2,
    pub extent: DVec2,
    pub fill: Colour,
    pub image: Text,
    pub text: Text,
    pub text_colour: Colour,
    pub text_height: f64,
    pub text_anchor: DVec2,
    pub button: Option<Id>,
}

#[derive(Default)]
pub(crate) struct Screen {
    pub player_view: Option<View>,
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

    /// The camera that logic has cut to, or else the player's, the scene's first or the designer's.
    pub fn play_view(&self) -> Option<View> {
        let (time, stage) = (self.play_state()?.time, self.stage());
        let (player_view, camera, blend) =
            self.with_session(|session| (session.screen.player_view, session.screen.camera, session.screen.blend))?;
        let cut = camera.and_then(|camera| stage.cameras().into_iter().find(|(id, _)| *id == camera));
        let view = cut.map(|(_, view)| view).or(player_view).or_else(|| Some(stage.cameras().first()?.1));
        let view = view.or(self.play.eye.get())?;
        Some(match blend {
            Some((from, began, seconds)) if time < began + seconds => between(from, view, (time - began) / seconds),
            _ => view,
        })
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
