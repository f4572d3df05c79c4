//! Modules that have been checked, metered and compiled.

use std::collections::VecDeque;
use std::sync::Arc;

use orebit_core::{Code, Script};
use orebit_meter::{Limit, Mode, Outline, meter, split_source};
use orebit_sandbox::{Link, LoadError, check_imports, whole_module};
use serde_json::{Value, json};

use super::browser::Module;
use super::script::BrowserScript;

/// Enough for a level, the JavaScript engine and the rivals that someone is trying.
const REMEMBERED_PROGRAMS: usize = 12;

#[derive(Clone)]
pub struct Program {
    pub code: Code,
    pub outline: Arc<Outline>,
    pub module: Arc<Module>,
    /// What each import stands for.
    pub links: Arc<[Link]>,
}

impl Program {
    fn compile(code: Code) -> Result<Self, LoadError> {
        let outline = Outline::read(code.wasm())?;
        check_imports(&outline)?;
        let imports = outline.imports.iter();
        let links = imports.clone().filter_map(|it| Link::named(&it.module, &it.name)).collect();
        let listed = imports.map(|it| json!([it.module, it.name, it.signature.to_string()]));
        let listed = Value::from_iter(listed).to_string();
        let module = Module::compile(&meter(code.wasm(), Mode::Plain)?, listed.as_bytes());
        Ok(Self { code, outline: outline.into(), module: module.into(), links })
    }

    pub fn script(&self) -> Box<dyn Script> {
        Box::new(BrowserScript::new(self.clone()))
    }
}

#[derive(Default)]
pub struct Loader {
    pub javascript: Vec<u8>,
    /// Without their sources, the latest to be used first.
    remembered: VecDeque<Program>,
}

impl Loader {
    pub fn load(&mut self, bytes: &[u8]) -> Result<Program, LoadError> {
        Limit::FileBytes.check(bytes.len() as u64)?;
        let wasm = whole_module(bytes, &self.javascript)?;
        let (base, source) = split_source(&wasm)?;
        let known = self.remembered.iter().position(|program| program.code.wasm() == base);
        let program = match known.and_then(|place| self.remembered.remove(place)) {
            Some(program) => program,
            None => Program::compile(Code::new(base))?,
        };
        self.remembered.truncate(REMEMBERED_PROGRAMS - 1);
        self.remembered.push_front(program.clone());
        if source.is_none() {
            return Ok(program);
        }
        let code = program.code.extended(&wasm[base.len()..]);
        Ok(Program { code, outline: Outline::read(&wasm)?.into(), ..program })
    }
}
