;; Makes a WASI command of the QuickJS library and a script. It is merged with the library as the
;; module "env", whose functions that one imports. compilers.py fills in the two texts at the end.
(module
  (import "qjs" "memory" (memory 0))
  (import "qjs" "_initialize" (func $initialize))
  (import "qjs" "malloc" (func $malloc (param i32) (result i32)))
  (import "qjs" "qjs_init" (func $init (result i32)))
  (import "qjs" "qjs_eval" (func $eval (param i32 i32 i32 i32) (result i32)))
  (import "qjs" "qjs_is_exception" (func $failed (param i32) (result i32)))
  (import "qjs" "qjs_get_exception" (func $exception (result i32)))
  (import "qjs" "qjs_get_global" (func $global (result i32)))
  (import "qjs" "qjs_get_undefined" (func $undefined (result i32)))
  (import "qjs" "qjs_set_prop_string" (func $set (param i32 i32 i32) (result i32)))
  (import "qjs" "qjs_new_host_function" (func $function (param i32 i32 i32) (result i32)))
  (import "qjs" "qjs_new_string" (func $string (param i32 i32) (result i32)))
  (import "qjs" "qjs_new_number" (func $number (param f64) (result i32)))
  (import "qjs" "qjs_get_float64" (func $float (param i32) (result f64)))
  (import "qjs" "qjs_get_string" (func $text (param i32) (result i32)))
  (import "qjs" "qjs_free_cstring" (func $free (param i32)))
  (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "random_get" (func $random (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))

  ;; An address and a length, the count that a call returns, and from byte 16 the input.
  (global $io (mut i32) (i32.const 0))
  (global $words (mut i32) (i32.const 0))
  (data $words "__host\00\00__error\00__run()\00__fail()\00\00\00\00\00\00\00\00runtime\00bot.js\00\00")

  (func (export "host_get_timezone_offset") (param i32 i32) (result i32) (i32.const 0))
  (func (export "host_interrupt") (result i32) (i32.const 0))
  (func (export "host_promise_rejection") (param i32 i32 i32))
  (func (export "host_module_normalize") (param i32 i32) (result i32) (i32.const 0))
  (func (export "host_module_load") (param i32 i32) (result i32) (i32.const 0))

  ;; __host() is a random number, __host(0) reads, and __host(fd, text) writes.
  (func (export "host_call") (param i32 i32 i32) (param $count i32) (param $values i32) (result i32)
    (local $io i32) (local $done i32) (local $start i32)
    (local.set $io (global.get $io))
    (local.set $done (i32.add (local.get $io) (i32.const 8)))
    (if (i32.eqz (local.get $count)) (then
      (drop (call $random (local.get $io) (i32.const 4)))
      (return (call $number (f64.convert_i32_u (i32.load (local.get $io)))))))
    (if (i32.eq (local.get $count) (i32.const 1)) (then
      (local.set $start (i32.add (local.get $io) (i32.const 16)))
      (i32.store (local.get $io) (local.get $start))
      (i32.store offset=4 (local.get $io) (i32.const 65536))
      (drop (call $read (i32.const 0) (local.get $io) (i32.const 1) (local.get $done)))
      (return (call $string (local.get $start) (i32.load (local.get $done))))))
    (local.set $start (call $text (i32.load offset=4 (local.get $values))))
    (i32.store (local.get $io) (local.get $start))
    (i32.store offset=4 (local.get $io) (call $length (local.get $start)))
    (drop (call $write
      (i32.trunc_f64_u (call $float (i32.load (local.get $values))))
      (local.get $io) (i32.const 1) (local.get $done)))
    (call $free (local.get $start))
    (call $undefined))

  (func $length (param $text i32) (result i32) (local $size i32)
    (loop $more
      (if (i32.load8_u (i32.add (local.get $text) (local.get $size))) (then
        (local.set $size (i32.add (local.get $size) (i32.const 1)))
        (br $more))))
    (local.get $size))

  (func $word (param $at i32) (result i32) (i32.add (global.get $words) (local.get $at)))

  (func $run (param $code i32) (param $size i32) (param $name i32)
    (if (call $failed (call $eval
        (local.get $code) (local.get $size) (call $word (local.get $name)) (i32.const 0))) (then
      (drop (call $set (call $global) (call $word (i32.const 8)) (call $exception)))
      (drop (call $eval
        (call $word (i32.const 24)) (i32.const 8) (call $word (i32.const 40)) (i32.const 0)))
      (call $exit (i32.const 1)))))

  (func (export "_start") (local $code i32)
    (call $initialize)
    (drop (call $init))
    (global.set $io (call $malloc (i32.const 65552)))
    (global.set $words (call $malloc (i32.const 56)))
    (memory.init $words (global.get $words) (i32.const 0) (i32.const 56))
    (drop (call $set (call $global) (global.get $words)
      (call $function (global.get $words) (i32.const 6) (i32.const 0))))
    (local.set $code (call $malloc (i32.const {runtime_room})))
    (memory.init $runtime (local.get $code) (i32.const 0) (i32.const {runtime_room}))
    (call $run (local.get $code) (i32.const {runtime_size}) (i32.const 40))
    (local.set $code (call $malloc (i32.const {script_room})))
    (memory.init $script (local.get $code) (i32.const 0) (i32.const {script_room}))
    (call $run (local.get $code) (i32.const {script_size}) (i32.const 48))
    (call $run (call $word (i32.const 16)) (i32.const 7) (i32.const 40)))

  (data $runtime "{runtime}\00")
  (data $script "{script}\00"))
