//! A function's control flow, checked against the limits before anything slower looks at it.

use wasmparser::{FunctionBody, Operator};

use crate::{Limit, Refusal};

pub(crate) struct Shape {
    /// How many locals it has, parameters included.
    pub locals: u32,
    /// For each `block`, `loop` and `if` in order, whether a `br_table` can branch to it.
    pub table_targets: Vec<bool>,
    /// Whether it calls any function.
    pub calls: bool,
    /// Whether it has a branch that returns or not, by an operand.
    pub may_return: bool,
}

impl Shape {
    pub fn read(index: u32, parameters: usize, body: &FunctionBody) -> Result<Self, Refusal> {
        let check = |limit: Limit, found: u64| limit.check_in(Some(index), found);
        check(Limit::FunctionBytes, body.as_bytes().len() as u64)?;
        let mut locals = parameters as u64;
        for group in body.get_locals_reader()? {
            locals += u64::from(group?.0);
        }
        check(Limit::Locals, locals)?;

        let mut table_targets = Vec::new();
        // The number of each open block, and how many loops it is or is in.
        let mut open = Vec::<(usize, u64)>::new();
        let (mut edges, mut block_depth, mut loop_depth) = (0, 0, 0);
        let (mut calls, mut may_return) = (false, false);
        for operator in body.get_operators_reader()? {
            let operator = operator?;
            match operator {
                Operator::Block { .. } | Operator::Loop { .. } | Operator::If { .. } => {
                    let loops = open.last().map_or(0, |&(_, loops)| loops)
                        + u64::from(matches!(operator, Operator::Loop { .. }));
                    open.push((table_targets.len(), loops));
                    table_targets.push(false);
                    edges += u64::from(matches!(operator, Operator::If { .. }));
                    block_depth = block_depth.max(open.len() as u64);
                    loop_depth = loop_depth.max(loops);
                }
                Operator::End => drop(open.pop()),
                Operator::Call { .. } | Operator::CallIndirect { .. } => calls = true,
                Operator::Br { .. } => edges += 1,
                Operator::BrIf { relative_depth } => {
                    may_return |= relative_depth as usize == open.len();
                    edges += 1;
                }
                Operator::BrTable { targets } => {
                    for depth in targets.targets().chain([Ok(targets.default())]) {
                        match open.iter().nth_back(depth? as usize) {
                            Some(&(block, _)) => table_targets[block] = true,
                            None => may_return = true,
                        }
                        edges += 1;
                    }
                }
                _ => refuse_hidden_state(index, &operator)?,
            }
        }
        check(Limit::BlockDepth, block_depth)?;
        check(Limit::LoopDepth, loop_depth)?;
        check(Limit::EdgesByLocals, edges * locals)?;
        Ok(Self { locals: locals as u32, table_targets, calls, may_return })
    }
}

/// A snapshot holds memory and globals, so nothing else of an instance may change.
fn refuse_hidden_state(index: u32, operator: &Operator) -> Result<(), Refusal> {
    let (name, what) = match operator {
        Operator::TableSet { .. } => ("table.set", "table"),
        Operator::TableGrow { .. } => ("table.grow", "table"),
        Operator::TableFill { .. } => ("table.fill", "table"),
        Operator::TableCopy { .. } => ("table.copy", "table"),
        Operator::TableInit { .. } => ("table.init", "table"),
        Operator::ElemDrop { .. } => ("elem.drop", "segment"),
        Operator::DataDrop { .. } => ("data.drop", "segment"),
        _ => return Ok(()),
    };
    Err(Refusal::Forbidden(format!(
        "function {index} uses `{name}`, but {what} mutation is not allowed in a script"
    )))
}
