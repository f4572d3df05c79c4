//! `orebit view`, and the arguments of every command that serves the page.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};

use anyhow::Context;
use orebit_core::Replay;
use orebit_runtime::{OutputFile, OutputKind, Runner};
use orebit_viewer::{Export, Live, Pace, Server, Tape};

use crate::replay_file::{self, InFile};
use crate::{Status, lineup, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The replay, or a server's data folder
    file: PathBuf,
    /// Save it as one page that opens from disk, and serve nothing
    #[arg(long, value_name = "FILE", conflicts_with = "PageArguments")]
    html: Option<PathBuf>,
    /// Put the scripts and fault texts in the saved page
    #[arg(long, requires = "html")]
    scripts: bool,
    /// Put each seat's logs and drawings in the saved page
    #[arg(long, requires = "html")]
    logs: bool,
    #[command(flatten)]
    page: PageArguments,
}

// Where the page is served.
#[derive(clap::Args)]
pub struct PageArguments {
    /// Print the page's address, but open no browser
    #[arg(long)]
    no_open: bool,
    /// The page's port on loopback [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The page's address and port, as in 0.0.0.0:8000
    #[arg(long, value_name = "ADDR", conflicts_with = "port")]
    listen: Option<SocketAddr>,
}

// Whether a command that plays a match also shows it.
#[derive(clap::Args)]
#[command(mut_group("PageArguments", |group| group.requires("view")))]
pub struct LiveArguments {
    /// Show the match in the browser too
    #[arg(long)]
    pub view: bool,
    #[command(flatten)]
    page: PageArguments,
}

impl LiveArguments {
    /// Serves the page, if it is wanted, for as long as the server is kept.
    pub fn serve(&self, live: Live) -> anyhow::Result<(Option<Server>, Option<Live>)> {
        if !self.view {
            return Ok((None, None));
        }
        let server = self.page.serve(|listener| Server::live(listener, &live))?;
        output::note(format_args!("The match is on show at {}", server.url()));
        Ok((Some(server), Some(live)))
    }
}

/// Tells the page, if there is one, how the command ends.
pub fn take_leave<T>(page: Option<&Live>, result: &anyhow::Result<T>) {
    let Some(page) = page else { return };
    if let Err(error) = result {
        page.error(Some(&format!("{error:#}")));
    }
    page.close(if result.is_ok() { Pace::Quit } else { Pace::Failed });
}

/// Keeps a match that has just started for a page, tick by tick.
pub fn tape(runner: &mut Runner<OutputFile>) -> Tape {
    let tape = Tape::start(runner.game());
    let kept = tape.clone();
    runner.watch(move |game| kept.record(game));
    tape
}

impl PageArguments {
    /// [`Self::serve`], on a port of the command's own unless another is asked for or it is taken.
    pub fn serve_preferring(
        &self,
        port: u16,
        start: impl FnOnce(TcpListener) -> std::io::Result<Server>,
    ) -> anyhow::Result<Server> {
        if self.port.is_some() || self.listen.is_some() {
            return self.serve(start);
        }
        let is_free = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_ok();
        if !is_free {
            output::warning(format_args!(
                "port {port} is taken, and on another the page has none of the work kept there"
            ));
        }
        Self { port: is_free.then_some(port), ..*self }.serve(start)
    }

    /// Starts a server on the address asked for.
    fn serve(
        &self,
        start: impl FnOnce(TcpListener) -> std::io::Result<Server>,
    ) -> anyhow::Result<Server> {
        let address = self.listen.unwrap_or((Ipv4Addr::LOCALHOST, self.port.unwrap_or(0)).into());
        let server = TcpListener::bind(address).and_then(start);
        let server = server.with_context(|| format!("cannot serve the page on {address}"))?;
        if !address.ip().is_loopback() {
            output::warning(
                "anyone who can reach this address can read all that is served, scripts included",
            );
        }
        if !self.no_open {
            let url = server.url();
            // Some launchers return only when the browser is closed.
            std::thread::spawn(move || {
                if open::that(&url).is_err() {
                    output::note(format_args!("No browser could be started. Open {url} in one."));
                }
            });
        }
        Ok(server)
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let replay = replay_file::open(&arguments.file)?;
    if let Some(html) = &arguments.html {
        return save(arguments, &replay, html);
    }
    let sandbox = lineup::sandbox()?;
    let server = arguments.page.serve(|listener| Server::replay(listener, replay, sandbox))?;
    serve_until_stopped(server)
}

pub fn serve_until_stopped(server: Server) -> anyhow::Result<Status> {
    output::result(server.url())?;
    output::note("Press Ctrl-C to stop.");
    server.wait();
    anyhow::bail!("the page's server has stopped")
}

fn save(arguments: &Arguments, replay: &Replay, html: &Path) -> anyhow::Result<Status> {
    let file = &arguments.file;
    output::spare_inputs("--html", html, [file])?;
    let mut export = Export::new(replay);
    if arguments.scripts {
        export.add_scripts();
    }
    if arguments.logs
        && let Err(error) = replay.check_from_start()
    {
        output::warning(format_args!("the page has no logs: {error}"));
    } else if arguments.logs {
        for (seat, error) in export.add_notes(&lineup::sandbox()?).in_file(file)? {
            output::warning(format_args!("the page has no logs of seat {seat}: {error}"));
        }
    }
    OutputFile::save(html, OutputKind::Page, export.finish().in_file(file)?.as_bytes())?;
    output::result(format_args!("Saved {}", output::path(html)))?;
    Ok(Status::Done)
}
