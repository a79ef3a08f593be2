//! The emitters of the Create menu.

use maquette_particles::EMITTER;
use maquette_sdk::prelude::*;

/// The numbers that each preset gives, in order.
const NUMBERS: [&str; 9] = ["rate", "life", "radius", "spread", "speed", "gravity", "drag", "start_size", "end_size"];
const COLOURS: [&str; 3] = ["start_colour", "middle_colour", "end_colour"];

struct Preset {
    label: &'static str,
    icon: &'static str,
    help: &'static str,
    numbers: [f64; 9],
    /// Each as 0xRRGGBB and an alpha.
    colours: [(u32, f64); 3],
    glows: bool,
    emitting: bool,
}

const PRESETS: [Preset; 5] = [
    Preset {
        label: "Fire",
        icon: "fire",
        help: "Adds flames, for a torch or a hearth",
        numbers: [90.0, 0.9, 0.22, 12.0, 1.0, -3.0, 0.8, 0.7, 0.2],
        colours: [(0xff_b040, 0.7), (0xff_5a14, 0.6), (0xb0_1e0a, 0.0)],
        glows: true,
        emitting: true,
    },
    Preset {
        label: "Smoke",
        icon: "cloud",
        help: "Adds a rising column of smoke",
        numbers: [14.0, 4.5, 0.15, 20.0, 0.9, -0.3, 0.5, 0.6, 2.6],
        colours: [(0x55_5558, 0.7), (0x8a_8a8e, 0.4), (0xb4_b4b8, 0.0)],
        glows: false,
        emitting: true,
    },
    Preset {
        label: "Fountain",
        icon: "drop",
        help: "Adds a jet of water",
        numbers: [400.0, 1.3, 0.04, 11.0, 6.0, 9.8, 0.1, 0.12, 0.24],
        colours: [(0xf0_faff, 0.9), (0xa8_d8f8, 0.7), (0x78_b4e8, 0.1)],
        glows: false,
        emitting: true,
    },
    Preset {
        label: "Magic",
        icon: "magic-wand",
        help: "Adds drifting motes of light",
        numbers: [45.0, 2.6, 0.7, 40.0, 0.4, -0.4, 0.5, 0.22, 0.05],
        colours: [(0x58_d0ff, 1.0), (0x9a_78ff, 0.9), (0xff_5ad2, 0.0)],
        glows: true,
        emitting: true,
    },
    Preset {
        label: "Explosion",
        icon: "bomb",
        help: "Adds an emitter that is off, for logic to burst",
        numbers: [60.0, 0.9, 0.1, 180.0, 8.0, -1.0, 5.0, 0.7, 1.7],
        colours: [(0xff_e9a8, 0.9), (0xff_6a1e, 0.45), (0x60_1408, 0.0)],
        glows: true,
        emitting: false,
    },
];

pub fn register(plugin: &mut Plugin) {
    for Preset { label, icon, help, numbers, colours, glows, emitting } in PRESETS {
        let numbers = NUMBERS.into_iter().zip(numbers.map(Value::from));
        let colours = COLOURS.into_iter().zip(colours.map(|(rgb, alpha)| Colour::hex(rgb).with_alpha(alpha).into()));
        let others = [(names::NAME, label.into()), ("glows", glows.into()), ("emitting", emitting.into())];
        let properties = Value::map(numbers.chain(colours).chain(others));
        plugin
            .command(&format!("particles.add_{}", label.to_lowercase()), label, move |editor, _| {
                editor.run_command(&format!("create.{EMITTER}"), &[("properties", properties.clone())])
            })
            .menu("Create/Particles")
            .icon(icon)
            .help(help);
    }
}
