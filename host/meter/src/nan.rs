//! Makes NaNs canonical. Processors differ in the sign and payload of the ones that they compute.

use wasm_encoder::{Ieee32, Ieee64, InstructionSink};
use wasmparser::Operator;

const F32_NAN: u32 = 0x7fc0_0000;
const F64_NAN: u64 = 0x7ff8_0000_0000_0000;

#[derive(Clone, Copy)]
pub(crate) enum Float {
    F32,
    F64,
    F32x4,
    F64x2,
}

impl Float {
    /// The type of an instruction's result, if the standard leaves the bits of its NaNs open.
    /// The rest, such as `neg`, `copysign` and `pmin`, only move bits.
    pub fn computed_by(operator: &Operator) -> Option<Self> {
        use Operator::*;
        Some(match operator {
            F32Add | F32Sub | F32Mul | F32Div | F32Sqrt | F32Min | F32Max | F32Ceil | F32Floor
            | F32Trunc | F32Nearest | F32DemoteF64 => Self::F32,
            F64Add | F64Sub | F64Mul | F64Div | F64Sqrt | F64Min | F64Max | F64Ceil | F64Floor
            | F64Trunc | F64Nearest | F64PromoteF32 => Self::F64,
            F32x4Add | F32x4Sub | F32x4Mul | F32x4Div | F32x4Sqrt | F32x4Min | F32x4Max
            | F32x4Ceil | F32x4Floor | F32x4Trunc | F32x4Nearest | F32x4DemoteF64x2Zero => {
                Self::F32x4
            }
            F64x2Add | F64x2Sub | F64x2Mul | F64x2Div | F64x2Sqrt | F64x2Min | F64x2Max
            | F64x2Ceil | F64x2Floor | F64x2Trunc | F64x2Nearest | F64x2PromoteLowF32x4 => {
                Self::F64x2
            }
            _ => return None,
        })
    }

    /// Replaces the NaNs on top of the stack, using a spare local of the same type.
    pub fn canonicalise(self, code: &mut InstructionSink, spare: u32) {
        let in_lanes = |nan: u128, bits| (0..128).step_by(bits).map(|at| nan << at).sum::<u128>();
        code.local_tee(spare);
        match self {
            Self::F32 => code.f32_const(Ieee32::new(F32_NAN)),
            Self::F64 => code.f64_const(Ieee64::new(F64_NAN)),
            Self::F32x4 => code.v128_const(in_lanes(F32_NAN.into(), 32).cast_signed()),
            Self::F64x2 => code.v128_const(in_lanes(F64_NAN.into(), 64).cast_signed()),
        };
        code.local_get(spare).local_get(spare);
        match self {
            Self::F32 => code.f32_eq().select(),
            Self::F64 => code.f64_eq().select(),
            Self::F32x4 => code.f32x4_eq().v128_bitselect(),
            Self::F64x2 => code.f64x2_eq().v128_bitselect(),
        };
    }
}
