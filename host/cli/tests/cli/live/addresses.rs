//! `--listen`, and the limits by address, as seen from other loopback addresses. Linux has them all.

use std::net::{SocketAddr, TcpListener, TcpStream};

use orebit_protocol::{Cause, Identity, SyncMode};
use socket2::{Domain, SockAddr, Type};
use tungstenite::Error;

use super::peer::{Peer, Socket, handshake_on};
use super::server::{NEW, Server, until};
use crate::support::Folder;

const PROXY: &str = "127.0.0.1";
const SECOND: &str = "127.0.0.2";
const THIRD: &str = "127.0.0.3";

/// Opens a socket from one address, perhaps with the claim that it brings another's connection.
fn dial_from(server: &Server, host: &str, forwarded: Option<&str>) -> Result<Socket, Error> {
    let address = |text: &str| SockAddr::from(text.parse::<SocketAddr>().unwrap());
    let socket = socket2::Socket::new(Domain::IPV4, Type::STREAM, None)?;
    socket.bind(&address(&format!("{host}:0")))?;
    socket.connect(&address(&server.address))?;
    let headers = Vec::from_iter(forwarded.map(|client| ("x-forwarded-for", client)));
    Ok(handshake_on(socket.into(), &server.address, &headers)?.0)
}

#[test]
fn a_server_takes_only_the_address_that_it_is_given() {
    let folder = Folder::new();
    // A server that listened on every address could not have this port too.
    let neighbour = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("{SECOND}:{}", neighbour.local_addr().unwrap().port());
    let serve = format!("serve --listen {address} --data world --json {NEW}");
    let server = Server::launch(&folder, folder.command(&serve)).unwrap();
    assert_eq!(server.url, format!("http://{address}/"));
    assert_eq!(server.get("/", "").0, 200);

    let socket = dial_from(&server, THIRD, None).unwrap();
    let mut ada = Peer::on(socket, Identity::newcomer("ada", None), SyncMode::Verified);
    ada.until(|peer| peer.token().is_some());
    let other = format!("serve --listen {address} --data other");
    folder.refuses(&other, &["give --listen a free HOST:PORT"]);
    server.close();
    assert!(TcpStream::connect(address).is_err());
}

#[test]
fn each_address_but_a_proxys_has_a_share_of_connections_whatever_it_claims() {
    let folder = Folder::new();
    let server = Server::create(&folder, &format!("--max-per-address 2 --proxy {PROXY}"));
    let dial = |host, forwarded| dial_from(&server, host, forwarded);
    let hold = |host| [(); 2].map(|()| dial(host, None).unwrap());
    let second = hold(SECOND);
    assert!(dial(SECOND, None).is_err());
    assert!(dial(SECOND, Some(THIRD)).is_err());
    assert!(dial(PROXY, Some(SECOND)).is_err());
    assert_eq!(server.metric(r#"orebit_closed_total{cause="full"}"#), 3);
    let _others = [THIRD, PROXY, PROXY].map(hold);
    drop(second);
    until("the address has room again", || dial(SECOND, None).is_ok());
}

#[test]
fn unless_a_proxy_is_named_no_loopback_address_has_a_limit() {
    let folder = Folder::new();
    let server = Server::create(&folder, "--max-per-address 2");
    let held = [(); 3].map(|()| dial_from(&server, SECOND, None));
    assert!(held.iter().all(Result::is_ok));
}

#[test]
fn one_address_can_take_only_so_many_seats() {
    let folder = Folder::new();
    let flags = format!("--set wildlife=0 --paused --max-per-address 64 --proxy {PROXY}");
    let server = Server::resume(&folder, &flags);
    let join = |host, number: u32| {
        let identity = Identity::newcomer(&format!("player{number}"), None);
        Peer::on(dial_from(&server, host, None).unwrap(), identity, SyncMode::Verified)
    };
    for number in 0..32 {
        join(SECOND, number).until(|peer| peer.token().is_some());
    }
    let mut late = join(SECOND, 32);
    assert!(!late.try_until(|peer| peer.token().is_some()));
    let (cause, text) = late.goodbye();
    assert!(cause == Cause::Refused && text.contains("has taken many seats"), "{text}");
    join(THIRD, 32).until(|peer| peer.token().is_some());
}
