//! Checks for what iced would otherwise panic about on Linux.

use std::env;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use crate::gui::WindowError;

/// Libraries that are loaded at run time, with their Debian packages.
const X11: [(&str, &str); 6] = [
    ("libX11.so.6", "libx11-6"),
    ("libX11-xcb.so.1", "libx11-xcb1"),
    ("libXcursor.so.1", "libxcursor1"),
    ("libXi.so.6", "libxi6"),
    ("libxkbcommon.so.0", "libxkbcommon0"),
    ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
];
const WAYLAND: [(&str, &str); 2] =
    [("libwayland-client.so.0", "libwayland-client0"), ("libxkbcommon.so.0", "libxkbcommon0")];

pub(super) fn check() -> Result<(), WindowError> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
    // Wayland comes first, as it does for the window itself.
    let (answers, libraries) = if variable("WAYLAND_SOCKET").is_some() {
        (true, &WAYLAND[..])
    } else if let Some(name) = variable("WAYLAND_DISPLAY") {
        let socket = PathBuf::from(variable("XDG_RUNTIME_DIR").unwrap_or_default()).join(name);
        (UnixStream::connect(socket).is_ok(), &WAYLAND[..])
    } else {
        // The connection stays open, because a server may restart when its last client leaves.
        let answers =
            variable("DISPLAY").is_some() && x11rb::connect(None).map(std::mem::forget).is_ok();
        (answers, &X11[..])
    };
    if !answers {
        return Err(WindowError::NoDisplay);
    }
    find_missing(libraries)
}

fn find_missing(libraries: &[(&'static str, &'static str)]) -> Result<(), WindowError> {
    libraries.iter().try_for_each(|&(library, package)| {
        // SAFETY: loading runs a library's initialisers, and the window loads these next anyway.
        let loaded = unsafe { libloading::Library::new(library) };
        loaded.map(std::mem::forget).map_err(|_| WindowError::MissingLibrary { library, package })
    })
}

#[test]
fn a_missing_library_is_named() {
    let error = find_missing(&[("libabsent.so.9", "libabsent9")]).unwrap_err().to_string();
    assert!(error.contains("libabsent.so.9") && error.contains("libabsent9"), "{error}");
}
