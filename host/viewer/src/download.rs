//! Sends a replay, or a part of one, as it is read from the disk.

use std::io::{self, BufWriter, Write};

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use orebit_core::ReplayError;
use tokio::sync::{mpsc, oneshot};

const PIECE_BYTES: usize = 256 << 10;

type Pieces = mpsc::Sender<io::Result<Vec<u8>>>;

/// Answers with what `write` writes. That runs twice: first to find the length, and any damage while
/// the answer can still say what it is.
pub(crate) async fn download(
    write: impl Fn(&mut dyn Write) -> Result<(), ReplayError> + Send + 'static,
) -> Response {
    let (pieces, mut body) = mpsc::channel(2);
    let (tell_length, length) = oneshot::channel();
    tokio::task::spawn_blocking(move || {
        let mut counter = Counter { pieces: &pieces, bytes: 0 };
        let counted = write(&mut counter).map(|()| counter.bytes);
        let is_sound = counted.is_ok();
        if tell_length.send(counted).is_ok() && is_sound {
            let mut out = BufWriter::with_capacity(PIECE_BYTES, Sender(&pieces));
            if let Err(error) = write(&mut out).map_err(io::Error::other).and_then(|()| out.flush())
            {
                pieces.blocking_send(Err(error)).ok();
            }
        }
    });
    match length.await {
        Ok(Ok(length)) => {
            let stream = futures_util::stream::poll_fn(move |context| body.poll_recv(context));
            let kind = [(header::CONTENT_TYPE, "application/octet-stream")];
            (kind, [(header::CONTENT_LENGTH, length)], Body::from_stream(stream)).into_response()
        }
        Ok(Err(error)) => (StatusCode::UNPROCESSABLE_ENTITY, error.to_string()).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

/// Counts bytes, for as long as anyone waits for them.
struct Counter<'a> {
    pieces: &'a Pieces,
    bytes: u64,
}

impl Write for Counter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.pieces.is_closed() {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        self.bytes += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Waits for the browser to take each piece.
struct Sender<'a>(&'a Pieces);

impl Write for Sender<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let piece = &bytes[..bytes.len().min(PIECE_BYTES)];
        self.0.blocking_send(Ok(piece.into())).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
