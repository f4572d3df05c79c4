;; A pack with one level, `brittle`, which has the default rules and traps on tick 5.
(module
  (import "orebit_v1" "reply" (func $reply (param i32 i32)))
  (memory (export "memory") 1)
  (global $tick (mut i32) (i32.const 0))
  ;; As variants: one level, its name, no summary, 1 to 2 players, no settings and no functions.
  (data (i32.const 0)
    "\02\00\00\00\00\00\00\00\01\00\00\00\00\00\00\00"
    "\05\00\00\00\07\00\00\00\00\00\00\00\00\00\00\00"
    "\62\72\69\74\74\6c\65\00\00\00\00\00\00\00\00\00"
    "\05\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00"
    "\02\00\00\00\00\00\00\00\01\00\00\00\00\00\00\00"
    "\02\00\00\00\00\00\00\00\02\00\00\00\00\00\00\00"
    "\02\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00"
    "\02\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00")
  (func (export "levels") (call $reply (i32.const 0) (i32.const 128)))
  (func (export "configure") (call $reply (i32.const 0) (i32.const 0)))
  (func (export "prepare") (export "finish"))
  (func (export "animate")
    (global.set $tick (i32.add (global.get $tick) (i32.const 1)))
    (if (i32.eq (global.get $tick) (i32.const 5)) (then unreachable))))
