//! Opening a level, through the game's own reader if it has one, and closing it.

use std::ffi::{CString, c_char, c_void};
use std::io;

use maquette_game::{Files, Setup};
use maquette_marshal::{sized, slice};

use crate::call::{busy, guard, out, string};
use crate::status::{Failure, Outcome};
use crate::{MQG_OK, MQG_UNREADABLE, MqgGame, MqgStatus};

/// What a game keeps as it runs.
pub type MqgOpenFlags = u32;
/// A trace, for `mqg_take_trace`.
pub const MQG_OPEN_TRACE: MqgOpenFlags = 1;
/// All that comes in, for `mqg_recording`. A recording is of one level, so leaving that ends the game.
pub const MQG_OPEN_RECORD: MqgOpenFlags = 2;
/// A live link to the editor, if that is what started the game. `mqg_due` and `mqg_tick` take its edits, which come as
/// ordinary events. Without this the library never opens a socket, so leave it out of a game that you ship.
pub const MQG_OPEN_LIVE_LINK: MqgOpenFlags = 4;

/// A file that the game's reader is filling.
pub struct MqgFile(Vec<u8>);

/// How to open a level. Zero is the default for everything but `size`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqgOptions {
    pub size: u32,
    pub flags: MqgOpenFlags,
    /// Where logic's random numbers start.
    pub seed: u64,
    /// A recording's file to replay, with its own seed, as `maquette play --inputs` does.
    pub replay: *const c_char,
    /// The paths of plugins' libraries, to take nodes and actors from. They are the files that the editor loads.
    pub packs: *const *const c_char,
    pub pack_count: usize,
    /// The same for plugins that are linked into the game: what each one's `maquette_plugin` function returns.
    pub plugins: *const *const c_void,
    pub plugin_count: usize,
    /// Reads scenes, prefabs, recordings and the files that nodes ask for, in place of the disk, until the game is
    /// closed. It gives the file to `mqg_file_append` and returns `MQG_OK`, or else returns `MQG_UNREADABLE`. It may call
    /// nothing else here.
    pub read: Option<unsafe extern "C" fn(user: *mut c_void, path: *const c_char, file: *mut MqgFile) -> MqgStatus>,
    /// The first argument of `read`.
    pub user: *mut c_void,
}

/// Loads a level in any of the three formats, with its prefabs, and starts its logic. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_open(
    path: *const c_char,
    options: *const MqgOptions,
    game: *mut *mut MqgGame,
) -> MqgStatus {
    // SAFETY: the game promises its pointers.
    guard(|| unsafe {
        let (game, path) = (out(game, "game", std::ptr::null_mut())?, string(path, "path")?);
        let setup = if options.is_null() { Setup::default() } else { sized(options)?.setup()? };
        *game = Box::into_raw(Box::new(MqgGame::new(setup.open(path)?)));
        Ok(MQG_OK)
    })
}

/// Ends a game, and frees all that it has given out. `game` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_close(game: *mut MqgGame) -> MqgStatus {
    // SAFETY: the game promises a handle from `mqg_open`, and nothing has it borrowed.
    guard(|| unsafe {
        if let Some(open) = game.as_ref() {
            open.running.try_borrow_mut().map_err(|_| busy())?;
            drop(Box::from_raw(game));
        }
        Ok(MQG_OK)
    })
}

/// Adds bytes to the end of the file that `read` was asked for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_file_append(file: *mut MqgFile, bytes: *const c_void, length: usize) -> MqgStatus {
    // SAFETY: the game promises its pointers.
    guard(|| unsafe {
        let (file, bytes) = (file.as_mut().ok_or(Failure::misuse("`file` is null"))?, slice(bytes.cast(), length)?);
        file.0.try_reserve(length).map_err(|cause| Failure(MQG_UNREADABLE, cause.to_string()))?;
        file.0.extend_from_slice(bytes);
        Ok(MQG_OK)
    })
}

impl MqgOptions {
    unsafe fn setup(&self) -> Outcome<Setup> {
        let has = |flag| self.flags & flag != 0;
        let mut setup = Setup::default().seed(self.seed).trace(has(MQG_OPEN_TRACE)).record(has(MQG_OPEN_RECORD));
        setup = setup.live_link(has(MQG_OPEN_LIVE_LINK));
        if let Some(read) = self.read {
            setup = setup.files(Reader { read, user: self.user });
        }
        // SAFETY: promised by the caller.
        unsafe {
            for &path in slice(self.packs, self.pack_count)? {
                setup = setup.pack_library(string(path, "packs")?)?;
            }
            for &plugin in slice(self.plugins, self.plugin_count)? {
                setup = setup.pack_plugin(plugin.cast())?;
            }
            if !self.replay.is_null() {
                setup = setup.replay_file(string(self.replay, "replay")?)?;
            }
        }
        Ok(setup)
    }
}

struct Reader {
    read: unsafe extern "C" fn(*mut c_void, *const c_char, *mut MqgFile) -> MqgStatus,
    user: *mut c_void,
}

// SAFETY: it is called only within one of the game's own calls, on that call's thread.
unsafe impl Send for Reader {}
// SAFETY: as above.
unsafe impl Sync for Reader {}

impl Files for Reader {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let (path, mut file) = (CString::new(path)?, MqgFile(Vec::new()));
        // SAFETY: the game promises its reader until it is closed.
        match unsafe { (self.read)(self.user, path.as_ptr(), &mut file) } {
            MQG_OK => Ok(file.0),
            _ => Err(io::Error::other("the game could not read it")),
        }
    }
}
