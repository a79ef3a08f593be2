//! The command line.

use std::path::PathBuf;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

/// A level editor for games on any engine.
#[derive(Parser)]
#[command(name = "maquette", version)]
pub struct Arguments {
    /// A scene, a model or a project to open in the window
    #[arg(value_name = "FILE|PROJECT")]
    pub file: Option<PathBuf>,
    /// Also serve JSON-RPC on stdin and stdout while the window is open
    #[arg(long)]
    pub rpc: bool,
    /// Load the plugins in this folder too (may be repeated)
    #[arg(long, global = true, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub plugin_dir: Vec<PathBuf>,
    /// Leave this plugin out (may be repeated)
    #[arg(long, global = true, value_name = "ID")]
    pub without_plugin: Vec<String>,
    /// Allow the project's own native plugins, and its game's command
    #[arg(long, global = true)]
    pub trust: bool,
    #[command(subcommand)]
    pub action: Option<Action>,
}

#[derive(Subcommand)]
pub enum Action {
    /// Serve JSON-RPC on stdin and stdout with no window, until stdin closes
    Rpc,
    /// Summarise a scene
    Info {
        /// Anything that a format plugin reads
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Read one format and write another, chosen by file name
    Convert(crate::export::Convert),
    /// Write a project's export targets, and the assets that they use
    Export(crate::export::Export),
    /// List a scene's problems, and exit with 1 if it has any
    Check {
        /// A scene, or a project to check every scene of
        #[arg(value_name = "FILE|PROJECT")]
        path: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Draw a scene through its first camera, or framed if it has none
    Render {
        /// Anything that a format plugin reads
        file: PathBuf,
        /// It is replaced if it exists, and its folder is made if that does not
        #[arg(value_name = "OUT.png")]
        output: PathBuf,
        /// In pixels. Without it, a 2D scene with no camera has the size of its art, and any other 1280x720
        #[arg(long, value_name = "WxH", value_parser = size)]
        size: Option<[u32; 2]>,
        /// The moment to draw. The scene is played until then, with its logic, physics and clips
        #[arg(long, value_name = "SECONDS", value_parser = moment)]
        time: Option<f64>,
    },
    /// List the changes from one scene to another, by object and property
    Diff {
        /// The earlier scene
        a: PathBuf,
        /// The later scene
        b: PathBuf,
    },
    /// Merge into OURS as a git merge driver does, and exit with 1 if there are conflicts
    Merge {
        /// The common ancestor
        base: PathBuf,
        /// Our version, which is replaced by the result
        ours: PathBuf,
        /// Their version
        theirs: PathBuf,
        /// The scene's real name, when the three are temporary files (git's %P)
        #[arg(long, value_name = "FILE")]
        name: Option<PathBuf>,
    },
    /// Run a scene's logic and physics as fast as they go, and exit with 1 if logic has a problem
    Play(crate::play::Run),
    /// Run level tests, and exit with 1 if one fails or there is none
    Test {
        /// A scene, or a project to test every scene of
        #[arg(value_name = "FILE|PROJECT")]
        path: PathBuf,
    },
    /// Make git merge a repository's scenes with `maquette merge`
    GitSetup {
        /// A folder in the repository
        #[arg(value_name = "DIR", default_value = ".")]
        repository: PathBuf,
    },
    /// Work with plugins
    #[command(subcommand)]
    Plugin(PluginAction),
    /// List the sample projects, or take a copy of one
    #[command(subcommand)]
    Sample(crate::samples::Action),
    /// Print the script with which a shell completes these commands
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
pub enum PluginAction {
    /// Open a library, start its plugin and exit, to see whether that crashes
    #[command(hide = true)]
    Probe { library: PathBuf },
    /// List the plugins that were found
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    #[command(flatten)]
    Authoring(crate::authoring::Action),
}

/// The script that completes these arguments in a shell.
pub fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "maquette", &mut script);
    String::from_utf8_lossy(&script).trim_end().into()
}

impl Arguments {
    /// Exits on wrong usage, and after `--help` or `--version`.
    pub fn of_this_run() -> Self {
        let matches = crate::examples::attach(Self::command(), "").get_matches();
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).validated()
    }

    /// Exits as for any wrong usage if the window's arguments come with a command.
    fn validated(self) -> Self {
        if self.action.is_some() && (self.file.is_some() || self.rpc) {
            let message = "FILE and --rpc are for the window, and cannot come before a command";
            Self::command().error(clap::error::ErrorKind::ArgumentConflict, message).exit();
        }
        let is_a_word =
            |file: &&PathBuf| file.components().count() == 1 && file.extension().is_none() && !file.exists();
        if let Some(word) = self.file.as_ref().filter(is_a_word) {
            let message = format!("'{}' is neither a command nor a file", word.display());
            Self::command().error(clap::error::ErrorKind::InvalidSubcommand, message).exit();
        }
        let (mut plugin_dir, mut without_plugin) = (Vec::new(), Vec::new());
        // clap keeps only the later group when a repeated global option comes both before and after the command.
        let mut words = std::env::args_os().skip(1).take_while(|word| word != "--");
        while let Some(word) = words.next() {
            let text = word.to_string_lossy();
            let (flag, inline) =
                text.split_once('=').map_or((&*text, None), |(flag, value)| (flag, Some(value.into())));
            match flag {
                "--plugin-dir" => plugin_dir.extend(inline.or_else(|| words.next()).map(PathBuf::from)),
                "--without-plugin" => {
                    without_plugin.extend(inline.or_else(|| words.next()).map(|id| id.to_string_lossy().into_owned()));
                }
                _ => {}
            }
        }
        Self { plugin_dir, without_plugin, ..self }
    }
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|&pixels: &u32| pixels > 0);
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| "give a width and a height, such as 1280x720".into())
}

/// Every tick before it is played, so a slip of the exponent would never end.
fn moment(text: &str) -> Result<f64, String> {
    const DAY: f64 = 86_400.0;
    seconds(text).ok().filter(|seconds| *seconds <= DAY).ok_or_else(|| format!("give a number from 0 to {DAY}"))
}

pub fn seconds(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0)
        .ok_or_else(|| "give a number from 0".into())
}
