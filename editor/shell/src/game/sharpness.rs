//! Trades the game's sharpness for its frame rate.

/// Shares of the full resolution, along each side.
const STEPS: [f32; 3] = [1.0, 0.7, 0.5];
/// Seconds a frame. A step doubles the work at most, so these are far enough apart that it does not go to and fro.
const TOO_SLOW: f64 = 1.0 / 20.0;
const AMPLE: f64 = 1.0 / 45.0;
/// So that one hitch changes nothing.
const PATIENCE: i32 = 4;

#[derive(Default)]
pub struct Sharpness {
    step: usize,
    /// How many frames in a row have been slow, or if negative, fast.
    run: i32,
}

impl Sharpness {
    pub fn share(&self) -> f32 {
        STEPS[self.step]
    }

    pub fn note_frame(&mut self, seconds: f64) {
        self.run = match seconds {
            TOO_SLOW.. => self.run.max(0) + 1,
            ..AMPLE => self.run.min(0) - 1,
            _ => 0,
        };
        if self.run.abs() >= PATIENCE {
            self.step = self.step.saturating_add_signed(self.run.signum() as isize).min(STEPS.len() - 1);
            self.run = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_frames_coarsen_the_picture_fast_ones_restore_it_and_a_hitch_does_nothing() {
        let mut sharpness = Sharpness::default();
        let mut after = |frames, seconds| {
            (0..frames).for_each(|_| sharpness.note_frame(seconds));
            sharpness.share()
        };
        assert_eq!([after(1, 2.0), after(50, 0.1), after(50, 0.03), after(50, 0.016)], [1.0, 0.5, 0.5, 1.0]);
    }
}
