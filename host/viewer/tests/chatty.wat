;; On every tick this bot logs a line of markup, draws a line, and orders its first entity to
;; transfer ore to nobody, which fails. It traps on its fortieth call.
(module
  (import "orebit_v1" "observe" (func $observe (param i32 i32) (result i32)))
  (import "orebit_v1" "submit" (func $submit (param i32 i32 i32) (result i32)))
  (import "orebit_v1" "log" (func $log (param i32 i32)))
  (import "orebit_v1" "draw" (func $draw (param i32 i32)))
  (memory (export "memory") 2)
  (global $calls (mut i32) (i32.const 0))
  (data (i32.const 0) "</script><b>x<!--")
  (data (i32.const 32) "\01\00\00\00\ff\00\ff\00\02\00\03\00\28\00\03\00")
  (data (i32.const 64) "\04\00\00\00\01")
  (func (export "tick")
    (global.set $calls (i32.add (global.get $calls) (i32.const 1)))
    (if (i32.eq (global.get $calls) (i32.const 40)) (then unreachable))
    (call $log (i32.const 0) (i32.const 17))
    (call $draw (i32.const 32) (i32.const 16))
    (drop (call $observe (i32.const 1024) (i32.const 100000)))
    ;; The entities follow a header of 48 bytes, and 24 for each player.
    (i64.store (i32.const 72)
      (i64.load offset=1072 (i32.mul (i32.load (i32.const 1048)) (i32.const 24))))
    (drop (call $submit (i32.const 0) (i32.const 64) (i32.const 32)))))
