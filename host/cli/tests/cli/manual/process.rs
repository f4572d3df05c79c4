//! A command and its children, with their output as a terminal would show it.

use std::fs::File;
use std::io::{Seek, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use signal_hook::consts::SIGTERM;
use tempfile::NamedTempFile;

/// A build may have to queue behind those of other tests.
const PATIENCE: Duration = Duration::from_secs(900);

pub struct Process {
    child: Child,
    output: NamedTempFile,
}

impl Process {
    pub fn start(mut command: Command, typed: &str) -> Result<Self> {
        let (mut input, output) = (tempfile::tempfile()?, NamedTempFile::new()?);
        input.write_all(typed.as_bytes())?;
        input.rewind()?;
        let writer = || File::options().append(true).open(output.path());
        command.stdin(input).stdout(writer()?).stderr(writer()?).process_group(0);
        Ok(Self { child: command.spawn()?, output })
    }

    pub fn printed(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.output.path()).unwrap()).into()
    }

    /// Waits for it to end, or gives `None` once its whole lines are `enough`.
    pub fn wait(&mut self, enough: impl Fn(&str) -> bool) -> Result<Option<ExitStatus>> {
        let start = Instant::now();
        loop {
            let (status, printed) = (self.child.try_wait()?, self.printed());
            if status.is_some() || printed.rfind('\n').is_some_and(|end| enough(&printed[..=end])) {
                return Ok(status);
            }
            ensure!(start.elapsed() < PATIENCE, "it hangs after:\n{printed}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Asks it to end, which Orebit's own commands must do without an error.
    pub fn stop(mut self, name: &str) -> Result<()> {
        self.signal("TERM");
        let status = self.wait(|_| false)?;
        let well = status.is_some_and(|end| end.success() || end.signal() == Some(SIGTERM));
        ensure!(well || !name.contains("orebit"), "{name} ended badly:\n{}", self.printed());
        Ok(())
    }

    fn signal(&mut self, name: &str) {
        // Once it has been reaped, its id may be another's.
        if matches!(self.child.try_wait(), Ok(None)) {
            let kill = format!("kill -s {name} -- -{}", self.child.id());
            Command::new("bash").args(["-c", &kill]).output().ok();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.signal("KILL");
        self.child.wait().ok();
    }
}
