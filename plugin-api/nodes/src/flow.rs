//! Nodes that steer flow.

use std::sync::Arc;

use maquette_model::{Property, Value};
use maquette_pack::{NodeType, Outcome, Pin, Run, Wake};

use crate::pins::*;

pub fn nodes() -> Vec<NodeType> {
    let steers = |id, label, icon, help| node(id, label, icon, help).input(Pin::flow("in"));
    let ways = || Property::int("count", 2).range(1.0..=64.0).help("How many ways there are");
    vec![
        steers("branch", "Branch", "git-fork", "Goes one way if the condition holds, and the other if not.")
            .input(flag("condition"))
            .signal("yes", "When the condition holds")
            .signal("no", "When it does not")
            .run(|run, _| {
                let way = if run.flag("condition") { "yes" } else { "no" };
                run.fire(way);
                Ok(())
            }),
        steers("sequence", "Sequence", "list-numbers", "Goes each way in turn. Each finishes before the next begins.")
            .setting(ways())
            .output(Pin::flow("then").repeated_by("count"))
            .run(|run, _| {
                (0..run.output_count()).for_each(|way| run.fire_nth(way));
                Ok(())
            }),
        action("gate", "Gate", "traffic-signal", "Lets flow through only while it is open.")
            .verb("open", "Lets flow through from now on")
            .verb("close", "Holds flow back from now on")
            .verb("toggle", "Opens it if it is closed, or closes it")
            .setting(Property::bool("starts_open", true))
            .run_with(gate),
        action("once", "Once", "number-circle-one", "Lets flow through the first time only, until it is reset.")
            .verb("reset", "Lets flow through once more")
            .run_with(|is_spent: &mut bool, run, wake| {
                let enters = wake == Wake::Flow("in");
                if !std::mem::replace(is_spent, enters) && enters {
                    run.fire("then");
                }
                Ok(())
            }),
        steers("alternate", "Alternate", "swap", "Goes one way and then the other, by turns.")
            .signal("first", "The first time, the third, and so on")
            .signal("second", "The second time, the fourth, and so on")
            .run_with(|is_second: &mut bool, run, _| {
                run.fire(if *is_second { "second" } else { "first" });
                *is_second = !*is_second;
                Ok(())
            }),
        node(
            "counter",
            "Counter",
            "plus-minus",
            "Counts up and down, and says when the count comes to its target or falls from it.",
        )
        .verb("up", "Adds one")
        .verb("down", "Takes one away")
        .verb("reset", "Goes back to zero")
        .input(Property::int("target", 3).help("The count that it waits for. It may be negative"))
        .signal("changed", "When the count changes")
        .signal("reached", "When it comes to the target")
        .signal("lost", "When it falls back from the target")
        .output(Property::int("count", 0))
        .run_with(counter),
        action("delay", "Delay", "hourglass", "Waits some seconds and goes on, once for each time that flow came in.")
            .verb("cancel", "Drops every wait that has begun")
            .input(seconds("seconds", 1.0))
            .run_with(delay),
        steers(
            "for_each",
            "For each",
            "list-bullets",
            "Goes through Each once for every item of a list, and then through Done.",
        )
        .verb("stop", "Ends the loop after this item")
        .input(list("list"))
        .signal("each", "For each item")
        .signal("done", "After the last, or after Stop")
        .output(Pin::any("item"))
        .output(Property::int("index", 0).help("From 0"))
        .run_with(|rounds, run, wake| looping(rounds, run, wake, true)),
        steers("repeat", "Repeat", "repeat", "Goes through Each a number of times, and then through Done.")
            .verb("stop", "Ends the loop after this round")
            .input(Property::int("times", 3).at_least(0.0))
            .signal("each", "For each round")
            .signal("done", "After the last, or after Stop")
            .output(Property::int("index", 0).help("From 0"))
            .run_with(|rounds, run, wake| looping(rounds, run, wake, false)),
        steers("switch", "Switch", "signpost", "Goes the way whose name is the value, as text.")
            .input(text("value"))
            .setting(Property::text("cases", "1, 2, 3").help("Separated by commas"))
            .signal("otherwise", "When no case matches")
            .output(Pin::flow("case").repeated_by("cases"))
            .run(|run, _| {
                let (value, cases) = (run.text("value"), run.text("cases"));
                let case =
                    cases.split(',').map(str::trim).filter(|case| !case.is_empty()).position(|case| case == value);
                run.fire_nth(case.map(|at| at + 1).filter(|&way| way < run.output_count()).unwrap_or(0));
                Ok(())
            }),
        steers("random_branch", "Random branch", "shuffle", "Goes one of several ways, by chance.")
            .setting(ways())
            .output(Pin::flow("way").repeated_by("count"))
            .run(|run, _| {
                let way = run.random() * run.output_count() as f64;
                run.fire_nth(way as usize);
                Ok(())
            }),
    ]
}

fn gate(state: &mut Option<bool>, run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
    let is_open = state.get_or_insert_with(|| run.flag("starts_open"));
    match wake {
        Wake::Flow("in") if *is_open => run.fire("then"),
        Wake::Flow("open") => *is_open = true,
        Wake::Flow("close") => *is_open = false,
        Wake::Flow("toggle") => *is_open = !*is_open,
        _ => {}
    }
    Ok(())
}

fn counter(count: &mut i64, run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
    let (before, target) = (*count, run.int("target"));
    *count = match wake {
        Wake::Flow("up") => before + 1,
        Wake::Flow("down") => before - 1,
        _ => 0,
    };
    run.output("count", *count);
    if *count != before {
        run.fire("changed");
    }
    let is_there = |count: i64| if target < 0 { count <= target } else { count >= target };
    match (is_there(before), is_there(*count)) {
        (false, true) => run.fire("reached"),
        (true, false) => run.fire("lost"),
        _ => {}
    }
    Ok(())
}

fn delay(round: &mut u32, run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
    match wake {
        Wake::Flow("cancel") => *round = round.wrapping_add(1),
        Wake::Flow(_) => {
            let seconds = run.number("seconds");
            run.after(seconds, *round);
        }
        Wake::Timer(tag) if tag == *round => run.fire("then"),
        _ => {}
    }
    Ok(())
}

/// One pass through a loop. There are several while its body leads back into it.
struct Round {
    items: Arc<[Value]>,
    next: i64,
    end: i64,
}

fn looping(rounds: &mut Vec<Round>, run: &mut Run<'_>, wake: Wake<'_>, has_list: bool) -> Outcome {
    match wake {
        Wake::Flow("stop") => {
            rounds.last_mut().into_iter().for_each(|round| round.end = 0);
            return Ok(());
        }
        Wake::Flow(_) => rounds.push(match has_list.then(|| run.input("list")) {
            Some(Value::List(items)) => Round { next: 0, end: items.len() as i64, items },
            _ => Round { next: 0, end: run.int("times"), items: Arc::default() },
        }),
        _ => {}
    }
    let Some(round) = rounds.last_mut().filter(|round| round.next < round.end) else {
        rounds.pop();
        run.fire("done");
        return Ok(());
    };
    if let Some(item) = round.items.get(round.next as usize) {
        run.output("item", item.clone());
    }
    run.output("index", round.next);
    round.next += 1;
    run.fire("each");
    run.resume();
    Ok(())
}
