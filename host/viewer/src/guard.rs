//! Keeps other pages away from the server: other sites', which the same browser runs, and those
//! that an earlier server gave out at the same address.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::uri::Authority;
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// In which a page gives the id of the server that it came from.
const SERVER_HEADER: &str = "orebit-server";

#[derive(Clone, Copy)]
pub(crate) struct Identity {
    pub id: u32,
    /// The address that the server is bound to.
    pub listening: IpAddr,
}

pub(crate) async fn guard(
    State(Identity { id, listening }): State<Identity>,
    request: Request,
    next: Next,
) -> Response {
    if let Err(cause) = admit(listening, &request) {
        return (StatusCode::FORBIDDEN, cause).into_response();
    }
    let is_stale = request.headers().get(SERVER_HEADER).is_some_and(|it| *it != id.to_string());
    let mut response = if is_stale {
        (StatusCode::CONFLICT, "the host has been started again").into_response()
    } else {
        next.run(request).await
    };
    for (name, value) in [
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn admit(listening: IpAddr, request: &Request) -> Result<(), &'static str> {
    let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    if !host.parse().is_ok_and(|host| is_own_host(listening, &host)) {
        return Err("This server answers only to the address that orebit printed.");
    }
    // A browser names the origin of every request that can change something.
    let own_origin =
        text(header::ORIGIN).map(|origin| origin.strip_prefix("http://") == Some(host));
    if own_origin.unwrap_or([Method::GET, Method::HEAD].contains(request.method())) {
        Ok(())
    } else {
        Err("This server answers only to its own page.")
    }
}

/// Any other name could be a stranger's, pointed at this machine. The port is free to differ, as
/// it does through a tunnel.
fn is_own_host(listening: IpAddr, host: &Authority) -> bool {
    match host.host().trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => address.is_loopback() || address == listening || listening.is_unspecified(),
        Err(_) => host.host().eq_ignore_ascii_case("localhost"),
    }
}
