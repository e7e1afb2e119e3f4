//! Opens a pseudoterminal.

use std::fs::File;
use std::io;

use nix::fcntl::{FcntlArg, OFlag, fcntl};

/// Our end, which never blocks, and the programs' end.
pub fn open_terminal() -> io::Result<(File, File)> {
    let pair = nix::pty::openpty(None, None)?;
    fcntl(&pair.master, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
    // Unlike the originals, copies are not inherited by every program that we start.
    Ok((pair.master.try_clone()?.into(), pair.slave.try_clone()?.into()))
}
