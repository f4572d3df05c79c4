//! Checks that a valid module's segments fit, so that only the host can fail to instantiate it.

use wasmparser::{ConstExpr, DataKind, ElementItems, ElementKind, Operator, Payload};

use crate::{Outline, Refusal};

const PAGE_BYTES: u64 = 1 << 16;

pub(crate) fn check(payload: &Payload, outline: &Outline) -> Result<(), Refusal> {
    match payload {
        Payload::DataSection(segments) => {
            for (index, segment) in segments.clone().into_iter().enumerate() {
                let segment = segment?;
                if let DataKind::Active { offset_expr, .. } = segment.kind {
                    let end = evaluate(&offset_expr)? + segment.data.len() as u64;
                    fit("data", index, end, outline.memory_pages * PAGE_BYTES, "memory")?;
                }
            }
        }
        Payload::ElementSection(segments) => {
            for (index, segment) in segments.clone().into_iter().enumerate() {
                let segment = segment?;
                if let ElementKind::Active { table_index, offset_expr } = segment.kind {
                    let len = match segment.items {
                        ElementItems::Functions(items) => items.count(),
                        ElementItems::Expressions(_, items) => items.count(),
                    };
                    let end = evaluate(&offset_expr)? + u64::from(len);
                    let slots = outline.table_slots[table_index.unwrap_or(0) as usize];
                    fit("element", index, end, slots, "table")?;
                }
            }
        }
        _ => {}
    }
    Ok(())
}

fn fit(kind: &str, index: usize, end: u64, size: u64, place: &str) -> Result<(), Refusal> {
    if end > size {
        return Err(Refusal::Forbidden(format!(
            "{kind} segment {index} ends at {end}, past the end of its {place} at {size}"
        )));
    }
    Ok(())
}

/// With no imported globals, an offset is arithmetic on constants.
fn evaluate(offset: &ConstExpr) -> Result<u64, Refusal> {
    let mut stack = Vec::new();
    for operator in offset.get_operators_reader() {
        let combine = match operator? {
            Operator::I32Const { value } => {
                stack.push(value.cast_unsigned());
                continue;
            }
            Operator::I32Add => u32::wrapping_add,
            Operator::I32Sub => u32::wrapping_sub,
            Operator::I32Mul => u32::wrapping_mul,
            _ => break,
        };
        let (right, left) = (stack.pop().unwrap_or(0), stack.pop().unwrap_or(0));
        stack.push(combine(left, right));
    }
    Ok(stack.pop().unwrap_or(0).into())
}
