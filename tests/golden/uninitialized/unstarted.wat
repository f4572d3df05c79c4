;; The first release never called `_initialize`, so there this bot logs "cold". Later ones log "warm".
(module
  (import "orebit_v1" "log" (func $log (param i32 i32)))
  (memory (export "memory") 1)
  (data (i32.const 0) "coldwarm")
  (global $word (mut i32) (i32.const 0))
  (func (export "_initialize") (global.set $word (i32.const 4)))
  (func (export "tick") (call $log (global.get $word) (i32.const 4))))
