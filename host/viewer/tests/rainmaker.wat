;; A bot that cues rain on every tick.
(module
  (import "orebit_v1" "submit" (func $submit (param i32 i32 i32) (result i32)))
  (memory (export "memory") 1)
  ;; A cue of weather, with strength 9 and a name of 4 bytes, which is the next node.
  (data (i32.const 0) "\23\01\09\00\04")
  (data (i32.const 32) "rain")
  (func (export "tick") (drop (call $submit (i32.const 0) (i32.const 0) (i32.const 64)))))
