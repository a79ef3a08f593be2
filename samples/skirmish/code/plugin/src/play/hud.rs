//! Drawing the interface: bars over the wounded, the selection box, the panels, and the outcome.

use maquette_sdk::play::HudItem;
use maquette_sdk::prelude::*;
use skirmish_rules::data::{Kind, Role};
use skirmish_rules::{Handle, RATE};

use super::controls::Drag;
use super::panels::{Action, Area, Button, Panels};
use super::{Game, minimap};
use crate::look::{self, TEAM_NAMES};

const CLEAR: Colour = Colour([0.0; 4]);
const BACK: Colour = Colour::hex(0x1f1c17);
const WELL: Colour = Colour::hex(0x0c0b09);
const TRIM: Colour = Colour::hex(0x75603a);
const TEXT: Colour = Colour::hex(0xf0e6d0);
const FAINT: Colour = Colour::hex(0xb0a58c);
const PROGRESS: Colour = Colour::hex(0x6fb4ff);

pub fn item(area: Area, fill: Colour) -> HudItem {
    HudItem { offset: area.least, extent: area.size, fill, square: true, ..HudItem::default() }
}

fn words(area: Area, text: impl Into<Text>, text_height: f64, text_colour: Colour) -> HudItem {
    HudItem { text: text.into(), text_height, text_colour, text_anchor: DVec2::new(0.0, 0.5), ..item(area, CLEAR) }
}

fn centred(item: HudItem) -> HudItem {
    HudItem { text_anchor: DVec2::splat(0.5), ..item }
}

fn bar(area: Area, share: f64, colour: Colour) -> [HudItem; 2] {
    [item(area.grown(1.0), WELL), item(area.part(0.0, 0.0, area.size.x * share.clamp(0.0, 1.0), area.size.y), colour)]
}

fn portrait(area: Area, kind: &Kind, ink: Colour) -> HudItem {
    let (image, fill) = kind.portrait.as_ref().map_or(("", WELL), |image| (image.name.as_str(), Colour::WHITE));
    HudItem { image: image.into(), ink, ..item(area, fill) }
}

fn health_bar(game: &Game, one: Handle, area: Area) -> [HudItem; 2] {
    let share = game.battle[one].health / game.battle.kind_of(one).health;
    bar(
        area,
        share,
        if share > 0.6 {
            look::GOOD
        } else if share > 0.3 {
            look::SELECTED
        } else {
            look::BAD
        },
    )
}

pub fn draw(game: &Game, editor: Editor<'_>) -> Result {
    let (pointer, mut items) = (editor.play_pointer(), Vec::new());
    let (panels, screen) = (Panels::new(game, pointer.screen), pointer.screen);
    over_heads(game, &mut items);
    if let Some(Drag::Box(from)) = game.hand.drag {
        let area = Area { least: from.min(pointer.position), size: (from - pointer.position).abs() };
        items.push(HudItem { ink: look::GOOD, ..item(area, look::GOOD.with_alpha(0.18)) });
    }
    items.extend(panels.backs().map(|back| HudItem { ink: TRIM, ..item(back, BACK) }));
    resources(game, panels.resources, &mut items);
    match game.hand.selection[..] {
        [] => items.push(centred(words(panels.selection, "Click or drag to select", 16.0, FAINT))),
        [one] => details(game, one, panels.selection, &mut items),
        _ => {}
    }
    groups(game, panels.selection, &mut items);
    let hovered = panels.button_at(pointer.position).filter(|_| pointer.is_over);
    for one in &panels.buttons {
        button(game, one, hovered.is_some_and(|hovered| hovered.action == one.action), &mut items);
    }
    if let Some(action) = hovered.map(|button| button.action).or(game.hand.aiming) {
        let area = panels.sheet.part(-8.0, -40.0, panels.sheet.size.x + 16.0, 28.0);
        items.push(HudItem { fill: BACK, ink: TRIM, ..centred(words(area, caption(game, action), 15.0, TEXT)) });
    }
    if let Some((refusal, _)) = game.hand.refusal.filter(|(_, time)| game.time - time < 2.5) {
        items.push(centred(words(Area::new(0.0, 520.0, screen.x, 30.0), refusal.to_string(), 22.0, look::SELECTED)));
    }
    outcome(game, screen, &mut items);
    items.iter().try_for_each(|item| editor.show_in_hud(item))?;
    minimap::draw(game, editor, panels.minimap, screen)
}

/// Bars over what is selected, unfinished or lately hurt.
fn over_heads(game: &Game, items: &mut Vec<HudItem>) {
    for (one, actor) in game.battle.living().filter(|(_, actor)| actor.team != 0) {
        let is_hurt = actor.hurt_at.is_some_and(|tick| game.battle.tick - tick < 5 * RATE);
        if (is_hurt || actor.built < 1.0 || game.hand.selection.contains(&one)) && game.sees(one) {
            let width = 14.0 + actor.radius * 30.0;
            let (area, top) = (Area::new(-width / 2.0, -8.0, width, 3.5), game.battle.kind_of(one).height);
            let work = if actor.built < 1.0 { Some(actor.built) } else { actor.queue.front().map(|_| actor.progress) };
            let work = work
                .filter(|_| Some(actor.team) == game.team)
                .map(|share| bar(area.part(0.0, 6.0, width, 3.5), share, PROGRESS));
            let bars = health_bar(game, one, area).into_iter().chain(work.into_iter().flatten());
            items.extend(bars.map(|bar| HudItem { place: Some(game.place(one) + DVec3::Y * top), ..bar }));
        }
    }
}

fn resources(game: &Game, area: Area, items: &mut Vec<HudItem>) {
    let team = game.team.unwrap_or(1);
    let ((taken, given), meter) = (game.battle.population(team), area.part(210.0, 2.0, 140.0, 16.0));
    items.push(words(area, format!("Wood  {}", game.battle.teams[team].wood), 18.0, TEXT));
    items.push(words(area.part(128.0, 0.0, 90.0, 20.0), "Population", 15.0, FAINT));
    let colour = if taken < given || given == 0 { look::team_colour(team) } else { look::BAD };
    items.extend(bar(meter, f64::from(taken) / f64::from(given.max(1)), colour));
    let count = if given == 0 { taken.to_string() } else { format!("{taken} / {given}") };
    items.push(centred(words(meter, count, 14.0, TEXT)));
}

/// All about the one thing that is selected. A queue takes the place of its last two lines.
fn details(game: &Game, one: Handle, area: Area, items: &mut Vec<HudItem>) {
    let (actor, kind, rules) = (&game.battle[one], game.battle.kind_of(one), &game.battle.rules);
    let line = |row: f64| area.part(108.0, 52.0 + row * 22.0, 220.0, 20.0);
    items.push(portrait(area.part(0.0, 0.0, 96.0, 96.0), kind, look::team_colour(actor.team)));
    items.push(words(area.part(108.0, 0.0, 220.0, 26.0), kind.label.as_str(), 22.0, TEXT));
    if kind.role == Role::Resource {
        return items.push(words(line(-1.0), format!("{} wood", actor.wood), 16.0, FAINT));
    }
    let meter = area.part(108.0, 32.0, 200.0, 14.0);
    items.extend(health_bar(game, one, meter));
    let health = format!("{:.0} / {:.0}", actor.health.ceil(), kind.health);
    items.push(HudItem { text_anchor: DVec2::ONE, ..words(area.part(108.0, 0.0, 200.0, 26.0), health, 14.0, FAINT) });
    if !actor.queue.is_empty() && Some(actor.team) == game.team {
        return;
    }
    let damage = rules.weapon_of(actor.kind).map(|weapon| format!("Damage {}", weapon.damage));
    let armour = kind.armour.as_ref().map(|armour| format!("Armour: {}", armour.name));
    items.push(words(line(0.0), damage.into_iter().chain(armour).collect::<Vec<_>>().join("    "), 14.0, FAINT));
    let doing = match Some(actor.team) == game.team {
        true if actor.built < 1.0 => format!("Being built: {:.0}%", actor.built * 100.0),
        true if actor.wood > 0 => format!("Carrying {} wood", actor.wood),
        _ => String::new(),
    };
    items.push(words(line(1.0), doing, 14.0, PROGRESS));
}

/// A tab for each control group, with how many are left in it.
fn groups(game: &Game, area: Area, items: &mut Vec<HudItem>) {
    let counts = game.hand.groups.iter().map(|group| group.iter().filter(|&&one| game.battle[one].is_alive()).count());
    for (place, (number, count)) in (1..).zip(counts).filter(|(_, count)| *count > 0).enumerate() {
        let tab = area.part(place as f64 * 60.0, -31.0, 56.0, 24.0);
        items.push(HudItem { fill: BACK, ink: TRIM, ..centred(words(tab, format!("{number}:  {count}"), 14.0, TEXT)) });
    }
}

fn button(game: &Game, &Button { area, action, ref key }: &Button, is_hovered: bool, items: &mut Vec<HudItem>) {
    let (battle, foot) = (&game.battle, area.part(2.0, area.size.y - 6.0, area.size.x - 4.0, 4.0));
    let ink = if game.hand.aiming == Some(action) {
        look::SELECTED
    } else if is_hovered {
        TEXT
    } else {
        TRIM
    };
    match action {
        Action::Select(one) => {
            items.push(portrait(area, battle.kind_of(one), ink));
            items.extend(health_bar(game, one, foot));
        }
        Action::Cancel(building, place) => {
            items.push(portrait(area, &battle.rules.kinds[battle[building].queue[place]], ink));
            items.extend(bar(foot, if place == 0 { battle[building].progress } else { 0.0 }, PROGRESS));
        }
        Action::Build(kind) | Action::Train(kind) => {
            let kind = &battle.rules.kinds[kind];
            let can_pay = game.team.is_some_and(|team| battle.teams[team].wood >= kind.cost.into());
            items.push(portrait(area, kind, ink));
            items.push(item(area, WELL.with_alpha(if can_pay { 0.0 } else { 0.6 })));
            let price = area.part(1.0, area.size.y - 16.0, area.size.x - 2.0, 15.0);
            let price = centred(words(price, kind.cost.to_string(), 13.0, if can_pay { TEXT } else { look::BAD }));
            items.push(HudItem { fill: WELL.with_alpha(0.7), ..price });
        }
        _ => {
            let point = |[x, y]: [u8; 2]| (DVec2::new(x.into(), y.into()) / 12.0 * area.size).extend(0.0);
            let lines =
                icon(action).iter().flat_map(|stroke| stroke.windows(2)).map(|ends| [point(ends[0]), point(ends[1])]);
            items.push(HudItem { ink, ..item(area, Colour::hex(0x332d22)) });
            items.push(HudItem { lines: lines.collect(), ink: TEXT, ink_width: 3.0, ..item(area, CLEAR) });
        }
    }
    if !key.is_empty() {
        let corner = centred(words(area.part(1.0, 1.0, 17.0, 17.0), key.as_str(), 14.0, look::SELECTED));
        items.push(HudItem { fill: WELL.with_alpha(0.7), ..corner });
    }
}

/// Strokes on a square of 12 by 12.
fn icon(action: Action) -> &'static [&'static [[u8; 2]]] {
    match action {
        Action::Move => &[&[[3, 9], [9, 3]], &[[5, 3], [9, 3], [9, 7]]],
        Action::Attack => &[&[[3, 10], [10, 3]], &[[3, 7], [6, 10]], &[[10, 10], [3, 3]], &[[10, 7], [7, 10]]],
        Action::Stop => &[&[[4, 4], [9, 4], [9, 9], [4, 9], [4, 4]]],
        Action::Patrol => &[&[[3, 5], [10, 5], [8, 3]], &[[10, 8], [3, 8], [5, 10]]],
        _ => &[&[[6, 3], [9, 6], [6, 9], [3, 6], [6, 3]], &[[6, 1], [6, 11]], &[[1, 6], [11, 6]]],
    }
}

fn caption(game: &Game, action: Action) -> String {
    let priced = |verb, kind: &Kind| format!("{verb}: {}, {} wood", kind.label, kind.cost);
    match action {
        Action::Move => "Move".into(),
        Action::Attack => "Attack, or fight on the way".into(),
        Action::Stop => "Stop".into(),
        Action::Patrol => "Patrol".into(),
        Action::Hunt => "Search and destroy".into(),
        Action::Build(kind) => priced("Build", &game.battle.rules.kinds[kind]),
        Action::Train(kind) => priced("Train", &game.battle.rules.kinds[kind]),
        Action::Cancel(..) => "Cancel, and get the wood back".into(),
        Action::Select(one) => game.battle.kind_of(one).label.clone(),
    }
}

fn outcome(game: &Game, screen: DVec2, items: &mut Vec<HudItem>) {
    let Some(winner) = game.battle.winner else { return };
    let (title, colour) = match game.team {
        Some(team) if team == winner => (String::from("Victory"), look::SELECTED),
        Some(_) => ("Defeat".into(), look::BAD),
        None => (format!("Won by {}", TEAM_NAMES[winner]), TEXT),
    };
    let banner = Area::new(screen.x / 2.0 - 260.0, 150.0, 520.0, 130.0);
    let line = if game.epilogue.is_empty() { "Esc stops the game".into() } else { game.epilogue.clone() };
    items.push(HudItem { ink: TRIM, ..item(banner, BACK) });
    items.push(centred(words(banner.part(0.0, 10.0, 520.0, 70.0), title, 56.0, colour)));
    items.push(centred(words(banner.part(0.0, 80.0, 520.0, 40.0), line, 18.0, TEXT)));
}
