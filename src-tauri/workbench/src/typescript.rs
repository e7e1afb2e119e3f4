//! Writes the contract as TypeScript, and checks that the UI's copy is current.

use std::collections::BTreeMap;

use lectern_model::{Command, Declarations, Error};
use ts_rs::{Config, TS, TypeVisitor};

use crate::screen::Frame;

#[derive(Default)]
pub struct Module {
    config: Config,
    declarations: BTreeMap<String, String>,
    commands: String,
}

impl TypeVisitor for Module {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only derived types have a path, and need declaring.
        if T::output_path().is_some() {
            let docs = T::docs().unwrap_or_default();
            let declaration = format!("{docs}export {}\n", T::decl(&self.config));
            let name = T::ident(&self.config);
            if let Some(earlier) = self.declarations.insert(name.clone(), declaration.clone()) {
                return assert_eq!(earlier, declaration, "two types are named {name}");
            }
            T::visit_dependencies(self);
        }
        T::visit_generics(self);
    }
}

impl Declarations for Module {
    fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }

    fn command(&mut self, docs: &[&str], name: &str, args: &[(&str, String)], result: &str) {
        if !docs.is_empty() {
            self.commands += &format!("  /**{} */\n", docs.concat());
        }
        let fields: Vec<_> = args.iter().map(|(name, ty)| format!("{name}: {ty}")).collect();
        let args = match fields.is_empty() {
            true => "Record<string, never>".to_owned(),
            false => format!("{{ {} }}", fields.join("; ")),
        };
        self.commands += &format!("  {name}: {{ args: {args}; result: {result} }};\n");
    }
}

#[test]
fn the_generated_contract_is_current() {
    let mut module = Module::default();
    module.visit::<Frame>();
    module.visit::<Error>();
    Command::declare_for_page(&mut module);
    crate::commands::declare(&mut module);
    let declarations: Vec<_> = module.declarations.into_values().collect();
    let text = format!(
        "// Generated from the tables of commands. To update it, run:\n\
         // UPDATE_EXPECT=1 cargo test --workspace --lib contract\n\n\
         {}\nexport interface Commands {{\n{}}}\n",
        declarations.join("\n"),
        module.commands
    );
    expect_test::expect_file![concat!(env!("CARGO_MANIFEST_DIR"), "/../../ui/src/contract.ts")]
        .assert_eq(&text);
}
