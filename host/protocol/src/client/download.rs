//! Fetches a trace a part at a time, so that a slow link never has more than one waiting for it.

use super::{Client, Notice, Phase};
use crate::error::{ProtocolError, require};
use crate::wire::{Action, Ask, MAX_TRACE_BYTES, Verdict};

#[derive(Debug, Default)]
pub(super) struct Download {
    /// The request for the next part, once there is a connection to ask on.
    number: Option<u64>,
    /// Requests that were made on connections that have broken since.
    abandoned: Vec<u64>,
    bytes: Vec<u8>,
}

impl Client {
    /// Asks for a trace of the seat's bot. [`Notice::Trace`] or [`Notice::Refused`] follows. It
    /// does nothing while one is on its way.
    pub fn request_trace(&mut self) {
        if self.download.is_none() {
            self.download = Some(Download::default());
            if self.phase == Phase::Open {
                self.start_download();
            }
        }
    }

    /// Whether a trace is on its way.
    pub fn is_downloading(&self) -> bool {
        self.download.is_some()
    }

    /// A server keeps a trace for one connection, so each new one starts from the first part.
    pub(super) fn start_download(&mut self) {
        if self.download.take_if(|_| self.version < 2).is_some() {
            let why = "this server is of an earlier release, which keeps no traces";
            self.notices.push(Notice::Refused(why.into()));
        }
        if let Some(download) = &mut self.download {
            let number = self.outbox.push(Ask::Own(Action::Trace), None);
            download.abandoned.extend(download.number.replace(number));
            download.bytes.clear();
        }
    }

    pub(super) fn on_trace_part(
        &mut self,
        number: u64,
        len: u64,
        part: &[u8],
    ) -> Result<(), ProtocolError> {
        let Some(download) = self.download.as_mut().filter(|it| it.number == Some(number)) else {
            return Ok(());
        };
        let have = (download.bytes.len() + part.len()) as u64;
        let fits = !part.is_empty() && have <= len && len <= MAX_TRACE_BYTES;
        require(fits, "a part does not fit its trace")?;
        download.bytes.extend_from_slice(part);
        if have < len {
            download.number = Some(self.outbox.push(Ask::Own(Action::NextTracePart), None));
        } else {
            self.notices.extend(self.download.take().map(|it| Notice::Trace(it.bytes)));
        }
        Ok(())
    }

    /// Ends a download that has been refused. Says whether the request still matters to anyone.
    pub(super) fn confirm_download(
        &mut self,
        number: u64,
        verdict: &Verdict,
    ) -> Result<bool, ProtocolError> {
        if self.download.take_if(|it| it.number == Some(number)).is_some() {
            require(matches!(verdict, Verdict::Refused(_)), "a part of a trace is missing")?;
        }
        Ok(!self.download.as_ref().is_some_and(|it| it.abandoned.contains(&number)))
    }
}
