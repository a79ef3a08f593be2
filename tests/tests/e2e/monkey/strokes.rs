//! The pointer in a viewport, with a tool in hand or on the gizmos.

use maquette_host::{PointerInput, ToolInput};
use maquette_model::Text;
use maquette_model::glam::{DVec2, DVec3};
use maquette_stage::{Bounds, View};

use super::coverage::used;
use super::episode::{Monkey, family};

const SIZE: DVec2 = DVec2::new(400.0, 300.0);
/// Metres that a view takes in around its middle. Scattering props across a whole terrain would swamp the scene.
const REACH: f64 = 10.0;

impl Monkey {
    pub fn modal_tools(&self) -> Vec<Text> {
        let commands = self.host.commands();
        commands
            .iter()
            .filter_map(|one| one.id.strip_prefix("tool."))
            .filter(|id| *id != "none")
            .map(Text::new)
            .collect()
    }

    /// A camera on the selection or the whole scene, and the size of its picture.
    pub fn view(&self) -> (View, DVec2) {
        let selected = self.host.bounds_of(&self.host.selection()).filter(|_| self.dice.chance(0.7));
        let bounds = selected.or_else(|| self.host.stage().bounds()).filter(|bounds| bounds.is_finite());
        let Bounds { min, max } = bounds.unwrap_or(Bounds::point(DVec3::ZERO));
        let (centre, half) = (min.midpoint(max), ((max - min) / 2.0 + 2.0).min(DVec3::splat(REACH)));
        let (bounds, aspect) = (Bounds { min: centre - half, max: centre + half }, SIZE.x / SIZE.y);
        let is_flat = self.dice.chance(if self.host.stated_density().is_some() { 0.8 } else { 0.15 });
        (if is_flat { View::facing(bounds, aspect) } else { View::framing(bounds, aspect) }, SIZE)
    }

    /// Has the scenery made for a view, and finds what is in the middle of it.
    pub fn look(&self) {
        let (view, size) = self.view();
        let look = || {
            drop(self.host.stage_for(&view, size.as_uvec2().into()));
            let ray = view.ray(size / 2.0, size);
            Ok((self.host.pick(ray, &|_| true), self.host.cast(ray, &|_| true), self.host.flat_frame()))
        };
        self.attempt(format_args!("look from {view:?}"), look).unwrap();
    }

    pub fn stroke(&self) {
        let tool = match self.dice.below(4) {
            0 => None,
            1 => self.host.active_tool(),
            _ => self.choose(self.modal_tools(), |tool| tool),
        };
        if self.dice.chance(0.7) {
            self.select_some(tool.as_deref().map_or("", family));
        }
        match &tool {
            Some(tool) => self.run(&format!("tool.{tool}"), &[("on", true.into())]).unwrap(),
            None => self.run("tool.none", &[]).unwrap(),
        }
        let ((view, size), steps) = (self.view(), self.host.document().steps_made());
        let frame = |pointer| {
            let input = ToolInput { viewport: 1, view, size, pixels_per_point: 1.0, pointer: Some(pointer) };
            self.host.update_tools(&input).claimed
        };
        let anywhere = || size * DVec2::new(self.dice.between(0.2, 0.8), self.dice.between(0.2, 0.8));
        let [ctrl, shift, alt, double, right] = [(); 5].map(|()| self.dice.chance(0.12));
        let right = right && self.host.tool_takes_right_button();
        for _ in 0..self.dice.one_of(&[1, 1, 2, 3]) {
            let hover = |position| PointerInput { position, ctrl, shift, alt, right, ..PointerInput::default() };
            let mut pointer = hover(anywhere());
            self.attempt(format_args!("hover in {view:?}"), || {
                drop(self.host.stage_for(&view, size.as_uvec2().into()));
                pointer = (0..12).map(|_| hover(anywhere())).find(|&pointer| frame(pointer)).unwrap_or(pointer);
                Ok(())
            })
            .unwrap();
            pointer = PointerInput { down: true, pressed: true, double, ..pointer };
            for moves_left in (0..self.dice.one_of(&[2, 4, 4])).rev() {
                self.attempt(format_args!("{pointer:?}"), || Ok(frame(pointer))).unwrap();
                let position = if moves_left > 1 { anywhere() } else { pointer.position };
                pointer = PointerInput { down: moves_left > 1, ..hover(position) };
                // A key may be pressed in the middle of a drag.
                match self.dice.below(40) {
                    0 => self.any_command(),
                    1 => self.travel(),
                    _ => {}
                }
            }
        }
        if self.host.document().steps_made() > steps {
            used("tool", tool.as_deref().unwrap_or("gizmos"));
        }
    }
}
