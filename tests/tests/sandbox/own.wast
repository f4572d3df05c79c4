;; The places where the pass changes control flow, or must keep values on the stack.
(module
  (memory 1 3)
  (table funcref (elem $double $forever))
  (func $double (param i32) (result i32) (i32.shl (local.get 0) (i32.const 1)))
  (func $forever (export "forever") (call $forever))

  ;; Branches to the function's own label, which the pass moves out by one.
  (func (export "leave") (param i32) (result i32 i64)
    (i32.const 1) (i64.const 2) (br_if 0 (i32.eqz (local.get 0)))
    (block (param i32 i64) (result i32 i64) (br_table 0 1 (i32.sub (local.get 0) (i32.const 1))))
    (i64.add (i64.const 5))
    (br 0))

  ;; Paths of different lengths that meet.
  (func (export "meet") (param i32) (result i32) (local i32)
    (block
      (br_if 0 (i32.eq (local.get 0) (i32.const 0)))
      (local.set 1 (i32.const 10))
      (br_if 0 (i32.eq (local.get 0) (i32.const 1)))
      (if (i32.eq (local.get 0) (i32.const 2))
        (then (local.set 1 (call $double (local.get 1))) (br 1))
        (else (br_if 0 (i32.eq (local.get 0) (i32.const 3))) (local.set 1 (i32.const 30))))
      (local.set 1 (i32.add (local.get 1) (i32.const 1))))
    (local.get 1))

  ;; A table that reaches a loop, a block and an `if`.
  (func (export "count") (param i32) (result i32) (local i32)
    (if (local.get 0)
      (then (block (loop
        (local.set 1 (i32.add (local.get 1) (local.get 0)))
        (local.set 0 (i32.sub (local.get 0) (i32.const 1)))
        (br_table 1 0 0 2 0 (local.get 0))))
        (local.set 1 (i32.mul (local.get 1) (i32.const 100)))))
    (local.get 1))

  (func (export "indirect") (param i32) (result i32)
    (call_indirect (param i32) (result i32) (i32.const 21) (local.get 0)))
  (func (export "grow") (param i32) (result i32) (i32.add (i32.const 0) (memory.grow (local.get 0))))
  (func (export "root") (param f32) (result f32) (f32.sqrt (local.get 0)))
  (func (export "ratios") (param v128 v128) (result v128) (f64x2.div (local.get 0) (local.get 1))))

(assert_return (invoke "leave" (i32.const 0)) (i32.const 1) (i64.const 2))
(assert_return (invoke "leave" (i32.const 1)) (i32.const 1) (i64.const 7))
(assert_return (invoke "leave" (i32.const 2)) (i32.const 1) (i64.const 2))
(assert_return (invoke "meet" (i32.const 0)) (i32.const 0))
(assert_return (invoke "meet" (i32.const 1)) (i32.const 10))
(assert_return (invoke "meet" (i32.const 2)) (i32.const 20))
(assert_return (invoke "meet" (i32.const 3)) (i32.const 11))
(assert_return (invoke "meet" (i32.const 4)) (i32.const 31))
(assert_return (invoke "count" (i32.const 0)) (i32.const 0))
(assert_return (invoke "count" (i32.const 3)) (i32.const 600))
(assert_return (invoke "count" (i32.const 6)) (i32.const 15))
(assert_return (invoke "indirect" (i32.const 0)) (i32.const 42))
(assert_trap (invoke "indirect" (i32.const 1)) "indirect call type mismatch")
(assert_trap (invoke "indirect" (i32.const 2)) "undefined element")
(assert_exhaustion (invoke "forever") "call stack exhausted")
(assert_return (invoke "grow" (i32.const 2)) (i32.const 1))
(assert_return (invoke "grow" (i32.const 1)) (i32.const -1))
(assert_return (invoke "grow" (i32.const -1)) (i32.const -1))
(assert_return (invoke "root" (f32.const 9)) (f32.const 3))
(assert_return (invoke "root" (f32.const -1)) (f32.const nan:canonical))
(assert_return (invoke "ratios" (v128.const f64x2 0 6) (v128.const f64x2 0 3))
  (v128.const f64x2 nan:canonical 2))

;; Indices just past the guest's own are where the pass puts its counters.
(assert_invalid (module (func (global.set 0 (i64.const 1)))) "unknown global")
(assert_invalid (module (func (local.set 0 (i64.const 1)))) "unknown local")
(assert_invalid (module (func (br 1))) "unknown label")
(assert_invalid (module (export "fuel" (global 0))) "unknown global")
(assert_invalid (module (func (call_indirect (i32.const 0)))) "unknown table")
