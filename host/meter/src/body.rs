//! Rewrites one valid function.
//!
//! Fuel lives in a local, and is stored in its global around calls. Prices are not subtracted one
//! by one: at each point the pass knows how much is *owed*, and the true count is the local less
//! that. Code is needed only where paths that owe different amounts meet, so the first branch to
//! a label is free, and sets what the others must owe.
//!
//! A function that calls others stores its stack height in that counter's global, and puts the
//! caller's back as it returns.
//!
//! The body is wrapped in one more block, and leaving that block means that fuel has run out.

use wasm_encoder::{BlockType, Encode, InstructionSink, ValType};
use wasmparser::{FunctionBody, Operator};

use crate::nan::Float;
use crate::shape::Shape;
use crate::{Refusal, prices};

/// The indices of what the pass adds to a module. They follow the guest's own, so valid code
/// cannot name them.
#[derive(Clone, Copy)]
pub(crate) struct Added {
    pub fuel: u32,
    pub stack: u32,
    pub pages: u32,
    /// The probe's table and type.
    pub probe: Option<(u32, u32)>,
    /// The most pages that the module itself allows its memory.
    pub most_pages: Option<u64>,
}

const FUEL: u32 = 0;
const STACK: u32 = 1;
const SPARE_I32: u32 = 2;
const SPARE_F32: u32 = 3;
const SPARE_F64: u32 = 4;
const SPARE_V128: u32 = 5;
const LOCALS: [ValType; 6] =
    [ValType::I64, ValType::I64, ValType::I32, ValType::F32, ValType::F64, ValType::V128];

struct Label {
    /// What every path that arrives must owe, once one has.
    owed: Option<i64>,
    is_loop: bool,
    /// Whether it lies ahead, and a branch to it carries no values.
    is_bare_exit: bool,
}

struct Writer<'a> {
    out: Vec<u8>,
    shape: &'a Shape,
    frame_bytes: i64,
    added: Added,
    function: u32,
    /// How many of [`LOCALS`] are in use.
    locals_used: u32,
    labels: Vec<Label>,
    owed: i64,
}

pub(crate) fn rewrite(
    function: u32,
    body: &FunctionBody,
    shape: &Shape,
    frame_bytes: i64,
    added: Added,
) -> Result<Vec<u8>, Refusal> {
    let mut writer = Writer {
        out: Vec::new(),
        added,
        function,
        shape,
        frame_bytes,
        locals_used: 0,
        labels: Vec::new(),
        owed: prices::ENTRY,
    };
    let source = |from: usize, to: usize| {
        &body.as_bytes()[from - body.range().start..to - body.range().start]
    };
    let mut table_targets = shape.table_targets.iter().copied();
    let mut operators = body.get_operators_reader()?;
    let code_start = operators.original_position();
    writer.enter();
    while !operators.eof() {
        let (operator, start) = operators.read_with_offset()?;
        let bytes = source(start, operators.original_position());
        writer.write(&operator, bytes, &mut table_targets)?;
    }

    let groups = body.get_locals_reader()?;
    let mut out = Vec::with_capacity(writer.out.len() + 32);
    (groups.get_count() + writer.locals_used).encode(&mut out);
    out.extend_from_slice(source(groups.original_position(), code_start));
    for ty in &LOCALS[..writer.locals_used as usize] {
        1_u32.encode(&mut out);
        ty.encode(&mut out);
    }
    out.append(&mut writer.out);
    Ok(out)
}

impl Writer<'_> {
    fn code(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.out)
    }

    fn local(&mut self, which: u32) -> u32 {
        self.locals_used = self.locals_used.max(which + 1);
        self.shape.locals + which
    }

    /// One test covers both counters.
    fn enter(&mut self) {
        let frame_bytes = self.frame_bytes;
        let (fuel, stack, added) = (self.local(FUEL), self.local(STACK), self.added);
        let mut code = self.code();
        code.global_get(added.fuel).local_tee(fuel);
        code.global_get(added.stack).i64_const(frame_bytes).i64_sub().local_tee(stack);
        code.i64_or().i64_const(0).i64_lt_s().if_(BlockType::Empty);
        code.local_get(stack).global_set(added.stack).unreachable().end();
        code.block(BlockType::Empty);
        self.store_stack(0);
        self.probe();
    }

    /// Stores the function's own height, and so many bytes more. One that calls none has no need to.
    fn store_stack(&mut self, more: i64) {
        if self.shape.calls {
            let (stack, global) = (self.local(STACK), self.added.stack);
            self.code().local_get(stack).i64_const(more).i64_add().global_set(global);
        }
    }

    fn prepare_return(&mut self) {
        self.store_fuel();
        self.store_stack(self.frame_bytes);
    }

    fn leave(&mut self) {
        self.prepare_return();
        let fuel = self.added.fuel;
        self.code().return_().end().i64_const(-1).global_set(fuel).unreachable().end();
    }

    fn write(
        &mut self,
        operator: &Operator,
        bytes: &[u8],
        table_targets: &mut impl Iterator<Item = bool>,
    ) -> Result<(), Refusal> {
        self.owed += prices::fixed(operator);
        match operator {
            Operator::Block { blockty } | Operator::If { blockty } => {
                // All of a table's targets must agree, so they owe nothing.
                let mut owed = (table_targets.next() == Some(true)).then_some(0);
                if matches!(operator, Operator::If { .. }) {
                    // The test is itself a branch, to the `else` or the `end`.
                    self.settle(*owed.get_or_insert(self.owed));
                }
                let is_bare_exit = *blockty == wasmparser::BlockType::Empty;
                self.labels.push(Label { owed, is_loop: false, is_bare_exit });
                self.out.extend_from_slice(bytes);
            }
            Operator::Loop { .. } => {
                table_targets.next();
                self.settle(0);
                self.labels.push(Label { owed: Some(0), is_loop: true, is_bare_exit: false });
                self.out.extend_from_slice(bytes);
                self.check_fuel(0);
            }
            Operator::Else => {
                self.branch_to(0);
                self.code().else_();
            }
            Operator::End => match self.labels.pop() {
                Some(label) => {
                    if let (Some(owed), false) = (label.owed, label.is_loop) {
                        self.settle(owed);
                    }
                    self.code().end();
                }
                None => self.leave(),
            },
            Operator::Br { relative_depth } => {
                let depth = self.branch_to(*relative_depth);
                self.code().br(depth);
            }
            Operator::BrIf { relative_depth } => self.branch_if(*relative_depth),
            Operator::BrTable { targets } => {
                let depths = targets.targets().collect::<Result<Vec<_>, _>>()?;
                let outermost = self.labels.len() as u32;
                self.settle(0);
                if targets.default() == outermost || depths.contains(&outermost) {
                    self.prepare_return();
                }
                let moved = |depth| depth + u32::from(depth == outermost);
                self.code().br_table(depths.into_iter().map(moved), moved(targets.default()));
            }
            Operator::Return => {
                self.prepare_return();
                self.code().return_();
            }
            Operator::Unreachable => {
                self.store_fuel();
                self.out.extend_from_slice(bytes);
            }
            Operator::Call { .. } | Operator::CallIndirect { .. } => self.call(bytes),
            Operator::MemoryFill { .. }
            | Operator::MemoryCopy { .. }
            | Operator::MemoryInit { .. } => self.bulk(bytes),
            Operator::MemoryGrow { .. } => self.grow(),
            _ => {
                self.out.extend_from_slice(bytes);
                if let Some(float) = Float::computed_by(operator) {
                    let spare = self.local(match float {
                        Float::F32 => SPARE_F32,
                        Float::F64 => SPARE_F64,
                        Float::F32x4 | Float::F64x2 => SPARE_V128,
                    });
                    float.canonicalise(&mut self.code(), spare);
                }
            }
        }
        Ok(())
    }

    /// Changes the local so that exactly `owed` is owed.
    fn settle(&mut self, owed: i64) {
        let (fuel, paid) = (self.local(FUEL), self.owed - owed);
        if paid != 0 {
            self.code().local_get(fuel).i64_const(-paid).i64_add().local_set(fuel);
        }
        self.owed = owed;
    }

    fn store_fuel(&mut self) {
        let (fuel, owed, global) = (self.local(FUEL), self.owed, self.added.fuel);
        self.code().local_get(fuel).i64_const(-owed).i64_add().global_set(global);
    }

    /// Gets ready for a branch that may not be taken, and gives its depth in the new body.
    fn branch_to(&mut self, depth: u32) -> u32 {
        let Some(label) = self.labels.iter_mut().nth_back(depth as usize) else {
            self.prepare_return();
            return depth + 1;
        };
        let owed = *label.owed.get_or_insert(self.owed);
        self.settle(owed);
        depth
    }

    /// Where it can, only the path that branches settles.
    fn branch_if(&mut self, depth: u32) {
        let owed = self.owed;
        let label = self.labels.iter().nth_back(depth as usize);
        if label.is_some_and(|label| label.is_bare_exit && label.owed.is_some_and(|it| it != owed))
        {
            self.code().if_(BlockType::Empty);
            let depth = self.branch_to(depth);
            self.code().br(depth + 1).end();
            self.owed = owed;
        } else {
            let depth = self.branch_to(depth);
            self.code().br_if(depth);
        }
    }

    /// A check point, inside `nested` blocks of the pass's own.
    fn check_fuel(&mut self, nested: u32) {
        let (fuel, owed, depth) = (self.local(FUEL), self.owed, self.labels.len() as u32);
        self.code().local_get(fuel).i64_const(owed).i64_lt_s().br_if(depth + nested);
    }

    fn call(&mut self, bytes: &[u8]) {
        let (fuel, added) = (self.local(FUEL), self.added);
        self.store_fuel();
        // It may have got ready for a return that it did not make.
        if self.shape.may_return {
            self.store_stack(0);
        }
        self.out.extend_from_slice(bytes);
        self.code().global_get(added.fuel).local_set(fuel);
        self.owed = 0;
        self.probe();
    }

    fn probe(&mut self) {
        if let Some((table, ty)) = self.added.probe {
            let (function, fuel, stack) = (self.function, self.local(FUEL), self.local(STACK));
            let mut code = self.code();
            code.i32_const(function.cast_signed()).local_get(stack).local_get(fuel);
            code.i32_const(0).call_indirect(table, ty);
        }
    }

    fn bulk(&mut self, bytes: &[u8]) {
        let (fuel, len) = (self.local(FUEL), self.local(SPARE_I32));
        let mut code = self.code();
        code.local_tee(len).local_get(fuel).local_get(len).i64_extend_i32_u();
        code.i64_const(prices::BYTES_PER_FUEL.ilog2().into()).i64_shr_u();
        code.i64_sub().local_set(fuel);
        self.check_fuel(0);
        self.out.extend_from_slice(bytes);
    }

    /// The engine is asked only for growth that the rules allow, so if it refuses, the host is out
    /// of memory, and the script must not see that.
    fn grow(&mut self) {
        let (fuel, pages, added) = (self.local(FUEL), self.local(SPARE_I32), self.added);
        let wanted = |code: &mut InstructionSink| {
            code.local_get(pages).i64_extend_i32_u().memory_size(0).i64_extend_i32_u().i64_add();
        };
        let mut code = self.code();
        code.local_set(pages);
        wanted(&mut code);
        code.global_get(added.pages).i64_gt_s();
        if let Some(most) = added.most_pages {
            wanted(&mut code);
            code.i64_const(most.cast_signed()).i64_gt_s().i32_or();
        }
        code.if_(BlockType::Result(ValType::I32)).i32_const(-1).else_();
        code.local_get(fuel).local_get(pages).i64_extend_i32_u().i64_const(prices::PAGE);
        code.i64_mul().i64_sub().local_set(fuel);
        self.check_fuel(1);
        let mut code = self.code();
        code.local_get(pages).memory_grow(0).local_tee(pages).i32_const(-1).i32_eq();
        code.if_(BlockType::Empty).i64_const(-1).global_set(added.pages).unreachable().end();
        code.local_get(pages).end();
    }
}
