//! Tells a compiled file by its first bytes, whatever its name and the system that it was built for.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Enough for a zip file's first header and the name after it.
const LENGTH_OF_START: u64 = 512;

/// No text starts with one of these.
const SIGNATURES: [&[u8]; 13] = [
    b"\x7fELF",          // Linux and the BSDs
    b"\xcf\xfa\xed\xfe", // macOS, with 64 or 32 bits, in either order of bytes
    b"\xce\xfa\xed\xfe",
    b"\xfe\xed\xfa\xcf",
    b"\xfe\xed\xfa\xce",
    b"\xca\xfe\xba\xbe", // a Java class, or macOS for several processors
    b"\xca\xfe\xba\xbf",
    b"!<arch>\n", // a static library
    b"!<thin>\n",
    b"\0asm",            // WebAssembly
    b"BC\xc0\xde",       // LLVM
    b"\0\0\xff\xff",     // a large object of Windows
    b"\xde\xc0\x17\x0b", // LLVM on macOS
];

/// A text may start with one of these, but it has no zero byte.
const SHORT_SIGNATURES: [&[u8]; 6] = [
    b"MZ",       // an executable or a library of Windows
    b"\x64\x86", // an object of Windows, for x64, x86 or ARM
    b"\x4c\x01",
    b"\x64\xaa",
    b"gpch", // a precompiled header of GCC or Clang
    b"CPCH",
];

/// Whether this is an executable, an object, a library or a class.
pub fn is_compiled(path: &Path) -> bool {
    // Opening a named pipe would wait for ever.
    if !path.is_file() {
        return false;
    }
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LENGTH_OF_START).read_to_end(&mut start));
    read.is_ok() && (has_a_signature(&start) || is_a_jar(&start))
}

fn has_a_signature(start: &[u8]) -> bool {
    if SIGNATURES.iter().any(|signature| start.starts_with(signature)) {
        return true;
    }
    start.contains(&0) && SHORT_SIGNATURES.iter().any(|signature| start.starts_with(signature))
}

/// A Java library is a zip file that starts with the folder `META-INF`, or with a class.
fn is_a_jar(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    start.starts_with(b"PK\x03\x04") && (text.contains("META-INF/") || text.contains(".class"))
}
