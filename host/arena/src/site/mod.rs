//! Results as a static site: a page, and beside it each game's replay and a viewer for them. No
//! entrant's name reaches a file's name.

mod folder;
mod games;
mod tables;
mod text;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use orebit_runtime::{OutputFile, OutputKind};

use crate::error::Result;
use crate::export::unwritten;
use crate::tournament::Tournament;
use folder::GameFolder;
use games::{GameLinks, GameList};

const REPLAYS_SUFFIX: &str = "-replays";
const VIEWER_SUFFIX: &str = "-viewer";
const VIEWER_PAGE: &str = "index.html";

/// A viewer for the games of an exported site. A page that is opened from disk can fetch nothing, so
/// each game is also written as a script.
#[derive(Debug)]
pub struct SiteViewer {
    page: String,
    script_of: fn(&[u8]) -> String,
}

impl SiteViewer {
    /// Opened with `?game=ID`, the page must play the game in `ID.js` beside it. `script_of` makes
    /// that file of a replay.
    pub fn new(page: String, script_of: fn(&[u8]) -> String) -> Self {
        Self { page, script_of }
    }
}

impl Tournament {
    /// Writes a page of the results, and its replays beside it: `NAME-replays/` for `NAME.html`.
    /// The replays of games that no longer count are removed.
    pub fn write_page(&self, path: &Path) -> Result<()> {
        self.export(path, None)
    }

    /// As [`Tournament::write_page`], with links that play each game in `NAME-viewer/`.
    #[doc(hidden)]
    pub fn write_site(&self, path: &Path, viewer: &SiteViewer) -> Result<()> {
        self.export(path, Some(viewer))
    }

    /// Makes the folder that a page will be in, and fails if the folders beside it could not be made.
    #[doc(hidden)]
    pub fn prepare_site(path: &Path) -> Result<()> {
        path.parent().map_or(Ok(()), folder::make)?;
        [REPLAYS_SUFFIX, VIEWER_SUFFIX]
            .iter()
            .try_for_each(|it| GameFolder::beside(path, it).check())
    }

    fn export(&self, path: &Path, viewer: Option<&SiteViewer>) -> Result<()> {
        let failed = |error| unwritten(path, error);
        Self::prepare_site(path)?;
        let mut out = BufWriter::new(OutputFile::create(path, OutputKind::Page).map_err(failed)?);
        let mut replays = GameFolder::beside(path, REPLAYS_SUFFIX);
        let mut scripts = GameFolder::beside(path, VIEWER_SUFFIX);
        let results = self.results()?;
        tables::write(&mut out, &results).map_err(failed)?;
        let mut games = GameList::start(&mut out, &results, &self.setup.seats()).map_err(failed)?;
        self.each_game(|job, _, stored| {
            let Some(stored) = stored else { return Ok(()) };
            let mut links = GameLinks::default();
            if stored.has_replay
                && let Some(replay) = self.store.replay(job.key())?
            {
                let id = folder::game_id(job.key());
                links.replay =
                    Some(replays.save(format!("{id}.orb"), OutputKind::Replay, &replay)?);
                if let Some(viewer) = viewer {
                    let script = (viewer.script_of)(&replay);
                    scripts.save(format!("{id}.js"), OutputKind::Page, script.as_bytes())?;
                    links.viewer = Some(format!("{}?game={id}", scripts.link(VIEWER_PAGE)));
                }
            }
            games.write(&mut out, job, stored, &links).map_err(failed)
        })?;
        if let Some(viewer) = viewer {
            scripts.save(VIEWER_PAGE.into(), OutputKind::Page, viewer.page.as_bytes())?;
        }
        writeln!(out, "</table></section></html>").map_err(failed)?;
        let file = out.into_inner().map_err(io::IntoInnerError::into_error);
        file.and_then(OutputFile::keep).map_err(failed)?;
        // Only now, since the older page links to them.
        replays.remove_other_games("orb")?;
        scripts.remove_other_games("js")
    }
}
