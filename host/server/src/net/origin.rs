//! Keeps other sites' pages, which a player's browser also runs, away from the server.

use std::net::IpAddr;

use axum::http::header::{self, HeaderMap, HeaderName};
use axum::http::uri::Authority;

/// The sites that the operator allows, in lower case and without a path.
pub(super) struct Origins(Vec<String>);

fn text(headers: &HeaderMap, name: HeaderName) -> Option<String> {
    headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()).to_lowercase())
}

/// Any other name could be a stranger's, pointed at this machine.
fn is_nobodys_name(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host();
        name == "localhost" || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
    })
}

impl Origins {
    pub fn new(sites: &[String]) -> Self {
        let clean = |site: &String| {
            let site = site.trim().to_lowercase();
            let (scheme, rest) = site.split_once("://").unwrap_or(("https", &site));
            let host = rest.split('/').next().unwrap_or_default();
            // A browser leaves out the port that goes without saying.
            let usual = if scheme == "http" { ":80" } else { ":443" };
            format!("{scheme}://{}", host.strip_suffix(usual).unwrap_or(host))
        };
        Self(sites.iter().map(clean).collect())
    }

    /// For the page, which would load under any name but could not connect.
    pub fn check_host(&self, headers: &HeaderMap) -> Result<(), String> {
        let host = text(headers, header::HOST).unwrap_or_default();
        let is_listed = |site: &String| site.split_once("://").is_some_and(|(_, it)| it == host);
        if is_nobodys_name(&host) || self.0.iter().any(is_listed) {
            return Ok(());
        }
        Err(format!(
            "This server does not answer to {host}: its operator can allow that with --origin."
        ))
    }

    /// A browser always names the page's origin, and other clients have none to misuse.
    pub fn check_origin(&self, headers: &HeaderMap) -> Result<(), String> {
        let Some(origin) = text(headers, header::ORIGIN) else { return Ok(()) };
        let host = text(headers, header::HOST).unwrap_or_default();
        let is_own = origin.strip_prefix("http://") == Some(&host) && is_nobodys_name(&host);
        if is_own || self.0.contains(&origin) {
            return Ok(());
        }
        let origin = &origin[..origin.floor_char_boundary(200)];
        Err(format!("pages from {origin} may not connect, unless --origin allows them"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_own_page_and_the_listed_sites_connect() {
        let origins = Origins::new(&["HTTPS://Play.Example:443/orebit/".into()]);
        let allows = |host: &str, origin: &str| {
            let headers = [(header::HOST, host), (header::ORIGIN, origin)];
            let headers = headers.map(|(name, value)| (name, value.parse().unwrap()));
            origins.check_origin(&HeaderMap::from_iter(headers)).is_ok()
        };
        assert!(allows("127.0.0.1:7", "http://127.0.0.1:7") && allows("[::1]:7", "http://[::1]:7"));
        assert!(allows("127.0.0.1:7", "https://play.example"));
        assert!(!allows("127.0.0.1:7", "http://127.0.0.1:8") && !allows("127.0.0.1:7", "null"));
        assert!(!allows("play.example", "http://play.example"));
        assert!(!allows("rebound.example:7", "http://rebound.example:7"));
    }
}
