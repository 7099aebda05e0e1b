// Part of every sanitized program. Tests start servers with a bare environment and kill them at the end, so
// the settings are compiled in, and findings go to files that tests/sanitize/run looks for.

extern "C" {

const char* __asan_default_options() {
  return "log_path=" USHER_REPORTS "/address:detect_stack_use_after_return=1:handle_abort=1";
}

// Fontconfig keeps offsets in place of pointers, so 288 bytes of its configuration look lost. Cairo 1.16
// does lose 768 bytes in writing a PDF with some fonts.
const char* __lsan_default_suppressions() { return "leak:libfontconfig.so\nleak:libcairo.so"; }

const char* __lsan_default_options() { return "print_suppressions=0"; }

const char* __ubsan_default_options() { return "log_path=" USHER_REPORTS "/undefined:print_stacktrace=1"; }

const char* __tsan_default_options() { return "log_path=" USHER_REPORTS "/thread:second_deadlock_stack=1"; }

// These are not instrumented, so TSan sees their calls to libc but not their own locks and atomics.
// The last is libc's own, and takes libc6-dbg to be named.
const char* __tsan_default_suppressions() {
  return "race:libfontconfig.so\nrace:libpango\nrace:libglib-2.0.so\nrace:libharfbuzz.so\nrace:libicuuc.so\n"
         "race:tzset_internal";
}
}
