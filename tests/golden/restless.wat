;; A bot whose whole state matters: a global, and memory that it grows. It submits a bundle whose
;; size follows its count of calls, is late on every third call, and traps on its eleventh.
(module
  (import "orebit_v1" "submit" (func $submit (param i32 i32 i32) (result i32)))
  (memory (export "memory") 1)
  (global $calls (mut i32) (i32.const 0))
  (func (export "tick") (local $n i32)
    (global.set $calls (i32.add (global.get $calls) (i32.const 1)))
    (if (i32.eq (global.get $calls) (i32.const 11)) (then unreachable))
    (drop (memory.grow (i32.const 1)))
    ;; One more `select` after the bundle's node at address 0.
    (i32.store8 (i32.const 0) (i32.const 48))
    (i32.store (i32.const 4) (i32.add (i32.load (i32.const 4)) (i32.const 1)))
    (i32.store8 (i32.mul (global.get $calls) (i32.const 32)) (i32.const 33))
    (drop (call $submit (i32.const 0) (i32.const 0) (i32.mul (memory.size) (i32.const 32))))
    (if (i32.eqz (i32.rem_u (global.get $calls) (i32.const 3)))
      (then
        (local.set $n (i32.const 5000000))
        (loop (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))))))
