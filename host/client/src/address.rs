//! A server's address, as people paste it.

use orebit_protocol::SOCKET_PATH;
use url::{Url, form_urlencoded};

use crate::error::{ClientError, Result};

/// Where a server is, and the secrets that a link to it may carry after its `#`.
pub struct Address {
    /// Where the WebSocket is. Every way of writing one address gives the same.
    pub(crate) socket: Url,
    /// An invitation's code.
    pub invitation: Option<String>,
    /// A seat's token, or the operator's.
    pub token: Option<String>,
}

impl Address {
    /// Reads a link, the address of the page or of the socket, or `HOST:PORT`.
    pub fn parse(text: &str) -> Result<Self> {
        let (text, secrets) = text.trim().split_once('#').unwrap_or((text.trim(), ""));
        let (scheme, rest) = text.split_once("://").unwrap_or(("http", text));
        let hint = format!("`{text}` is not a server's address, such as http://HOST:PORT/");
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "http" | "ws" => "ws",
            "https" | "wss" => "wss",
            _ => return Err(ClientError::Address(hint)),
        };
        let mut socket = Url::parse(&format!("{scheme}://{rest}"))
            .map_err(|cause| ClientError::Address(format!("{hint}: {cause}")))?;
        if !socket.username().is_empty() || socket.password().is_some() {
            let text = "an address cannot hold a user or a password; a seat has --name and --token";
            return Err(ClientError::Address(text.into()));
        }
        // The socket's own address is as good as the page's. A page's ends with a slash.
        let page = socket.path().strip_suffix(SOCKET_PATH).unwrap_or(socket.path());
        socket.set_path(&format!("{}{SOCKET_PATH}", page.trim_end_matches('/')));
        socket.set_query(None);
        let secret = |name: &str| {
            let found = form_urlencoded::parse(secrets.as_bytes()).find(|(key, _)| key == name);
            found.map(|(_, value)| value.into_owned())
        };
        Ok(Self { socket, invitation: secret("invitation"), token: secret("token") })
    }

    /// The link to the server's page, to which `#invitation=CODE` can be added.
    pub fn page(&self) -> String {
        let socket = self.socket.as_str().replacen("ws", "http", 1);
        format!("{}/", socket.strip_suffix(SOCKET_PATH).unwrap_or(&socket))
    }
}
