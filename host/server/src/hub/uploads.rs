//! Players' modules, from their first byte until they come back from the compiler.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use orebit_core::Entrant;
use orebit_core::abi::Seat;
use orebit_protocol::wire::UploadHead;
use orebit_runtime::Upload;

use super::denial::{Denial, breach, refuse};

const MAX_NAME_BYTES: usize = 128;
/// The server holds at most this many of the largest uploads at once.
const UPLOADS_AT_ONCE: u64 = 32;
/// An upload that stalls must give up its share of that.
pub(super) const UPLOAD_TIME: Duration = Duration::from_secs(120);

/// An upload, without its bytes.
#[derive(Debug)]
pub(super) struct UploadRequest {
    /// `None` once the run of the client that sent it has lost the seat.
    pub number: Option<u64>,
    pub head: UploadHead,
}

#[derive(Debug)]
struct Transfer {
    request: UploadRequest,
    bytes: Vec<u8>,
    started_at: Instant,
}

/// A seat has one upload with the compiler, and the latest of any others waits.
#[derive(Debug, Default)]
struct SeatUploads {
    arriving: Option<Transfer>,
    waiting: Option<Transfer>,
    /// The compiler's job, which goes on even if its upload is called off.
    ticket: Option<u64>,
    compiling: Option<UploadRequest>,
}

impl SeatUploads {
    fn bytes(&self) -> u64 {
        let transfers = self.arriving.iter().chain(&self.waiting).map(|it| it.bytes.len() as u64);
        transfers.chain(self.compiling.iter().map(|it| it.head.len)).sum()
    }
}

#[derive(Debug, Default)]
pub(super) struct Uploads {
    max_bytes: u64,
    seats: BTreeMap<Seat, SeatUploads>,
    last_ticket: u64,
    jobs: Vec<(u64, Upload)>,
}

impl Uploads {
    pub fn new(max_bytes: u64) -> Self {
        Self { max_bytes, ..Self::default() }
    }

    pub fn is_under_way(&self) -> bool {
        self.seats.values().any(|it| it.arriving.is_some() || it.ticket.is_some())
    }

    /// Drops an upload that is half there, and starts this one if it is sound and `admit` agrees.
    pub fn start(
        &mut self,
        seat: Seat,
        number: u64,
        head: UploadHead,
        admit: impl FnOnce(u64) -> Result<(), Denial>,
        now: Instant,
    ) -> Result<(), Denial> {
        let uploads = self.seats.entry(seat).or_default();
        uploads.arriving = None;
        if !(1..=self.max_bytes).contains(&head.len) {
            return refuse(format!(
                "a module has 1 to {} bytes here, and this has {}",
                self.max_bytes, head.len
            ));
        }
        let params = head.params.iter().map(|(name, value)| name.len() + value.len() + 2);
        if head.name.len() > MAX_NAME_BYTES || params.sum::<usize>() > Entrant::MAX_TEXT_BYTES {
            return refuse(format!(
                "a bot's name takes at most {MAX_NAME_BYTES} bytes, and its parameters {}",
                Entrant::MAX_TEXT_BYTES
            ));
        }
        admit(head.len)?;
        let request = UploadRequest { number: Some(number), head };
        uploads.arriving = Some(Transfer { request, bytes: Vec::new(), started_at: now });
        Ok(())
    }

    /// Says whether the server has room for it.
    pub fn add_part(&mut self, seat: Seat, part: &[u8]) -> Result<bool, Denial> {
        let held: u64 = self.seats.values().map(SeatUploads::bytes).sum();
        let uploads = self.seats.entry(seat).or_default();
        // The parts of a refused upload were on their way already.
        let Some(Transfer { request, bytes, .. }) = &mut uploads.arriving else { return Ok(true) };
        let missing = request.head.len.checked_sub((bytes.len() + part.len()) as u64);
        let Some(missing) = missing else { return breach("an upload is longer than it said") };
        bytes.extend_from_slice(part);
        let has_room = held <= self.max_bytes.saturating_mul(UPLOADS_AT_ONCE);
        if has_room && missing == 0 {
            uploads.waiting = uploads.arriving.take();
            self.compile_next(seat);
        }
        Ok(has_room)
    }

    fn compile_next(&mut self, seat: Seat) {
        let uploads = self.seats.entry(seat).or_default();
        let Some(next) = uploads.waiting.take_if(|_| uploads.ticket.is_none()) else { return };
        let Transfer { request, bytes, .. } = next;
        let upload = if request.head.is_text { Upload::Text(bytes) } else { Upload::Binary(bytes) };
        self.last_ticket += 1;
        self.jobs.push((self.last_ticket, upload));
        uploads.ticket = Some(self.last_ticket);
        uploads.compiling = Some(request);
    }

    /// What is to be compiled, each with its ticket.
    pub fn take_jobs(&mut self) -> Vec<(u64, Upload)> {
        std::mem::take(&mut self.jobs)
    }

    /// The upload that has been compiled, unless it was called off or a later one has come.
    pub fn finish(&mut self, ticket: u64) -> Option<(Seat, UploadRequest)> {
        let (&seat, uploads) = self.seats.iter_mut().find(|(_, it)| it.ticket == Some(ticket))?;
        uploads.ticket = None;
        let request = uploads.compiling.take().filter(|_| uploads.waiting.is_none());
        self.compile_next(seat);
        Some((seat, request?))
    }

    /// The seats whose uploads have been arriving for too long.
    pub fn overdue(&self, now: Instant) -> Vec<Seat> {
        let is_late = |it: &Transfer| now > it.started_at + UPLOAD_TIME;
        let late = self.seats.iter().filter(|(_, it)| it.arriving.as_ref().is_some_and(is_late));
        late.map(|(&seat, _)| seat).collect()
    }

    /// Drops whatever a seat has on its way, and gives the latest of it.
    pub fn call_off(&mut self, seat: Seat) -> Option<UploadRequest> {
        let uploads = self.seats.get_mut(&seat)?;
        let transfer = uploads.arriving.take().or(uploads.waiting.take());
        transfer.map(|it| it.request).or(uploads.compiling.take())
    }

    /// Another run of a client has the seat. What has arrived whole is loaded, but not answered.
    pub fn forget_client(&mut self, seat: Seat) {
        let Some(uploads) = self.seats.get_mut(&seat) else { return };
        uploads.arriving = None;
        let waiting = uploads.waiting.iter_mut().map(|it| &mut it.request);
        waiting.chain(&mut uploads.compiling).for_each(|request| request.number = None);
    }

    pub fn remove_seat(&mut self, seat: Seat) {
        self.seats.remove(&seat);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SEAT: Seat = Seat(1);

    /// Sends a whole module, and gives the ticket of the job that this starts.
    fn send(uploads: &mut Uploads, number: u64) -> Option<u64> {
        let head = UploadHead { name: "bot".into(), params: Vec::new(), is_text: false, len: 2 };
        uploads.start(SEAT, number, head, |_| Ok(()), Instant::now()).unwrap();
        assert!(uploads.add_part(SEAT, b"ab").unwrap());
        uploads.take_jobs().pop().map(|(ticket, _)| ticket)
    }

    #[test]
    fn a_seat_has_one_job_at_a_time_and_only_its_latest_upload_counts() {
        let mut uploads = Uploads::new(10);
        let first = send(&mut uploads, 1).unwrap();
        assert_eq!([send(&mut uploads, 2), send(&mut uploads, 3)], [None, None]);
        assert!(uploads.finish(first).is_none());
        let (next, _) = uploads.take_jobs().remove(0);
        assert_eq!(uploads.finish(next).unwrap().1.number, Some(3));
        assert!(!uploads.is_under_way());
    }

    #[test]
    fn calling_off_does_not_free_the_compiler_and_a_new_client_gets_no_old_answer() {
        let mut uploads = Uploads::new(10);
        let first = send(&mut uploads, 1).unwrap();
        assert_eq!(uploads.call_off(SEAT).unwrap().number, Some(1));
        assert_eq!(send(&mut uploads, 2), None);
        uploads.forget_client(SEAT);
        assert!(uploads.finish(first).is_none());
        let (next, _) = uploads.take_jobs().remove(0);
        assert_eq!(uploads.finish(next).unwrap().1.number, None);
    }
}
