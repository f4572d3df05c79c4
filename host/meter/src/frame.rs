//! Validates a function, and gives it a frame size that no engine has a say in.
//!
//! The size has to cover the native frame, or the native stack could run out first. Locals and
//! operands alone do not: an optimiser that finds one expression twice, or in a loop, keeps its
//! value in the frame. Each value kept takes two instructions, so each instruction that computes
//! something pays for half a slot.
//!
//! By that count an interpreter's loop could call itself only a few times. So the modules that the
//! first revision refuses pay a fraction of the instructions' share, and need a larger native stack.

use wasmparser::{FuncValidator, FunctionBody, Operator, ValType, ValidatorResources};

use crate::{Limit, Refusal};

/// The most that the frames of all running functions may add up to.
pub const STACK_BYTES: i64 = 768 << 10;
/// What the instructions' share of a light frame is divided by.
pub const LIGHTNESS: u64 = 64;

/// The return address, the saved registers, and the meter's own locals.
const BASE_BYTES: u64 = 96;
const INTEGER_BYTES: u64 = 8;
/// Floats are kept in vector registers, which are saved whole.
const VECTOR_BYTES: u64 = 16;
const INSTRUCTION_BYTES: u64 = INTEGER_BYTES / 2;

fn is_vector(ty: Option<ValType>) -> bool {
    matches!(ty, Some(ValType::F32 | ValType::F64 | ValType::V128))
}

pub(crate) fn measure(
    validator: &mut FuncValidator<ValidatorResources>,
    body: &FunctionBody,
    is_light: bool,
) -> Result<i64, Refusal> {
    validator.read_locals(&mut body.get_binary_reader())?;
    let slot = |ty| if is_vector(ty) { VECTOR_BYTES } else { INTEGER_BYTES };
    let locals = (0..validator.len_locals()).map(|local| slot(validator.get_local_type(local)));
    let mut bytes = BASE_BYTES + locals.sum::<u64>();
    let mut share = 0;
    let mut most_operands = 0;
    let mut operators = body.get_operators_reader()?;
    while !operators.eof() {
        let (operator, offset) = operators.read_with_offset()?;
        let is_call = matches!(operator, Operator::Call { .. } | Operator::CallIndirect { .. });
        let arity = is_call.then(|| operator.operator_arity(&validator.visitor(offset))).flatten();
        validator.op(offset, &operator)?;
        most_operands = most_operands.max(validator.operand_stack_height());
        let on_top = |depth: u32| validator.get_operand_type(depth as usize).flatten();
        if let Some((_, results)) = arity {
            share += INSTRUCTION_BYTES + (0..results).map(on_top).map(slot).sum::<u64>();
        } else if computes(&operator) {
            share += if is_vector(on_top(0)) { VECTOR_BYTES } else { INSTRUCTION_BYTES };
        }
    }
    operators.finish()?;
    bytes += u64::from(most_operands) * VECTOR_BYTES;
    Limit::FrameBytes.check_in(Some(validator.index()), bytes + share)?;
    Ok((bytes + if is_light { share.div_ceil(LIGHTNESS) } else { share }) as i64)
}

fn computes(operator: &Operator) -> bool {
    use Operator::*;
    !matches!(
        operator,
        Nop | Drop
            | Block { .. }
            | Loop { .. }
            | Else
            | End
            | Br { .. }
            | Return
            | Unreachable
            | LocalGet { .. }
            | LocalSet { .. }
            | LocalTee { .. }
            | I32Const { .. }
            | I64Const { .. }
    )
}
