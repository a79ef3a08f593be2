//! Running commands, each with a selection and a tool that suit it.

use std::rc::Rc;

use maquette_host::Command;
use maquette_model::{Id, Value};

use super::arguments::Arguments;
use super::coverage::used;
use super::episode::{Monkey, family, note};

/// These have steps of their own.
const LEFT_OUT: [&str; 4] = ["game.", "project.export", "plugin.", "play.test"];
const TRIES: usize = 14;

impl Monkey {
    pub fn run(&self, id: &str, arguments: &[(&str, Value)]) -> Result<(), String> {
        let arguments = Value::map(arguments.to_vec());
        self.attempt(format!("{id} {arguments}"), || self.host.run_command(id, Some(arguments)))?;
        used("command", id);
        id.strip_prefix("component.add.").inspect(|component| used("component", component));
        Ok(())
    }

    fn allowed_commands(&self) -> Vec<Rc<Command>> {
        let mut commands = self.host.commands();
        commands.retain(|command| !LEFT_OUT.iter().any(|start| command.id.starts_with(start)));
        commands
    }

    pub fn any_command(&self) {
        let mut commands = self.allowed_commands();
        match self.dice.below(10) {
            0..2 => commands.retain(|command| command.needs_arguments),
            2..7 => commands.retain(|command| !command.id.starts_with("create.")),
            _ => {}
        }
        self.persist(&self.choose(commands, |command| &command.id).unwrap());
    }

    pub fn command_of(&self, wanted: &str) {
        self.persist(
            &self.dice.any(self.allowed_commands().into_iter().filter(|one| family(&one.id) == wanted)).unwrap(),
        );
    }

    /// Tries until it is not refused, with other arguments or another selection each time.
    fn persist(&self, command: &Command) {
        if !command.tool.is_empty() {
            self.run(&format!("tool.{}", command.tool), &[("on", true.into())]).ok();
        }
        if self.dice.chance(0.5) {
            self.select_for(command);
        }
        for _ in (0..4).take_while(|_| command.state(&self.host).disabled) {
            self.select_for(command);
        }
        let (mut arguments, mut refusals, mut selections) = (self.first_guess(command), Vec::new(), 0);
        for _ in 0..TRIES {
            let Err(refusal) = self.run_and_doubt(&command.id, &arguments) else {
                // Arguments that fit were hard to come by, so they are used again with other numbers.
                for _ in (0..3).filter(|_| command.needs_arguments) {
                    self.run_and_doubt(&command.id, &self.varied(&arguments)).ok();
                }
                return;
            };
            if !refusals.contains(&refusal) && self.take_advice(command, &mut arguments, &refusal) {
                refusals.push(refusal);
                continue;
            }
            selections += 1;
            if selections > 2 {
                return;
            }
            self.make_something_for(command);
            self.select_for(command);
            (arguments, refusals) = (self.first_guess(command), Vec::new());
        }
    }

    pub fn run_and_doubt(&self, id: &str, arguments: &Arguments) -> Result<(), String> {
        let given: Vec<_> = arguments.iter().map(|(name, value)| (name.as_str(), value.clone())).collect();
        let before = self.moment();
        self.run(id, &given)?;
        // Undo leaves what has been exported, though it may take back what the scene noted of that.
        if !id.ends_with(".export") {
            self.doubt_step(&before);
        }
        Ok(())
    }

    /// Adds an object of the command's family, if the scene has none.
    fn make_something_for(&self, command: &Command) {
        let is_kin = |id: &str| family(id) == family(&command.id);
        if self.object_where(is_kin).is_none()
            && let Some(kin) = self.dice.any(self.host.types().into_iter().filter(|one| is_kin(&one.id)))
        {
            self.attempt(format_args!("create {}", kin.id), || self.host.create(&kin.id, None, &[])).ok();
        }
    }

    fn select_for(&self, command: &Command) {
        self.select_some(family(&command.id));
    }

    /// Selects a few objects, most likely of this family.
    pub fn select_some(&self, kin: &str) {
        let one = || {
            let kin = self.dice.chance(0.8).then(|| self.object_where(|type_id| family(type_id).starts_with(kin)));
            kin.flatten().or_else(|| self.object())
        };
        let ids: Vec<Id> = (0..self.dice.one_of(&[1, 1, 1, 2, 3, 5])).filter_map(|_| one()).collect();
        note(format_args!("select {:?}", ids.iter().map(|&id| self.describe(id)).collect::<Vec<_>>()));
        self.host.select(&ids);
    }

    pub fn travel(&self) {
        let command = self.dice.one_of(&["edit.undo", "edit.undo", "edit.redo"]);
        (0..=self.dice.below(4)).for_each(|_| self.run(command, &[]).unwrap());
    }

    /// Undoes every step, and redoes them.
    pub fn travel_all_the_way(&self) {
        self.attempt("stop playing", || self.host.stop_play()).ok();
        let (done, _) = self.host.document().step_counts();
        for command in ["edit.undo", "edit.redo"] {
            (0..done).for_each(|_| self.run(command, &[]).unwrap());
        }
    }

    pub fn fix_problem(&self) {
        let problems = self.attempt("look for problems", || Ok(self.host.problems())).unwrap();
        let fixes = problems.into_iter().flat_map(|problem| problem.fixes);
        let Some(fix) = self.dice.any_evenly(fixes, |fix| fix.command.clone()) else { return };
        let Value::Map(arguments) = &fix.arguments else { panic!("{fix:?} has no map of arguments") };
        self.run_and_doubt(&fix.command, arguments).ok();
    }

    /// Restarts a plugin, or does without it for a moment.
    pub fn reload_plugin(&self) {
        let running = || self.host.plugins().iter().filter(|one| one.is_running()).map(|one| one.id.clone()).collect();
        let before: Vec<String> = running();
        let id = [("id", self.dice.one_of(&before).into())];
        self.run("plugin.log", &[id[0].clone(), ("channel", self.dice.one_of(&["console", "file", "off"]).into())])
            .unwrap();
        if self.dice.chance(0.5) {
            self.run("plugin.reload", &id).unwrap();
        } else {
            self.run("plugin.unload", &id).unwrap();
            self.attempt("look for problems", || Ok(self.host.problems())).unwrap();
            self.run("plugin.load", &id).unwrap();
        }
        assert_eq!(running(), before);
    }
}
