//! Making images, and reading those that are assets.

use std::ffi::c_void;

use maquette_abi::{MqPixelSink, MqPixels};
use maquette_marshal::{Arena, Lend, sized, slice};
use maquette_model::visual::Pixels;
use maquette_model::{Text, Value};

use crate::Editor;
use crate::call::{lend, receive, tables};

impl Editor<'_> {
    /// A reference to an image that the plugin makes, for any texture. `make` runs only if the editor does not have this
    /// version under the plugin's `key`. An image that nothing shows may be dropped, so call this before each use.
    pub fn make_image(self, key: u64, version: u64, make: impl FnOnce() -> Pixels) -> Text {
        let offer = |pixels: *const MqPixels| {
            // SAFETY: the context is valid, and the pixels and the sink outlast the call.
            let call = |sink| unsafe { (tables().draw.make_image)(self.0.raw, key, version, pixels, sink) };
            let (status, reference) = receive(call);
            self.0.or_log(status).then(|| reference.as_ref().and_then(Value::as_str).map(Text::from)).flatten()
        };
        let made = || {
            let Pixels { width, height, rgba } = make();
            offer(&MqPixels {
                size: size_of::<MqPixels>() as u32,
                width,
                height,
                rgba: rgba.as_slice().lend(&mut Arena::default()),
            })
        };
        offer(std::ptr::null()).or_else(made).unwrap_or_default()
    }

    /// An image's width and height, or `None` and one warning. When its file changes or appears, every object is
    /// described afresh.
    pub fn image_size(self, image: &str) -> Option<[u32; 2]> {
        self.read_image(image, |pixels| Some([pixels.width, pixels.height]))
    }

    /// A copy of an image's pixels, on the same terms.
    pub fn image_pixels(self, image: &str) -> Option<Pixels> {
        self.read_image(image, |MqPixels { width, height, rgba, .. }| {
            // SAFETY: the editor promises the bytes.
            Some(Pixels { width, height, rgba: unsafe { slice(rgba.ptr, rgba.len) }.ok()?.to_vec() })
        })
    }

    fn read_image<T>(self, image: &str, read: fn(MqPixels) -> Option<T>) -> Option<T> {
        type Reading<T> = (fn(MqPixels) -> Option<T>, Option<T>);
        unsafe extern "C" fn put<T>(user: *mut c_void, pixels: *const MqPixels) {
            // SAFETY: `user` is the pair below, and the editor promises the pixels.
            let ((read, result), pixels) = unsafe { (&mut *user.cast::<Reading<T>>(), sized(pixels)) };
            *result = pixels.ok().and_then(*read);
        }
        let mut reading: Reading<T> = (read, None);
        let sink = MqPixelSink { user: (&raw mut reading).cast(), put: Some(put::<T>) };
        // SAFETY: the context is valid, and the sink outlasts the call.
        self.0.or_log(unsafe { (tables().draw.read_image)(self.0.raw, lend(image), sink) });
        reading.1
    }
}
