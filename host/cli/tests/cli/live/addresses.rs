//! `--listen`, and the limits by address, as seen from other addresses.
//!
//! A server takes every loopback address for its own machine. So each test runs itself again in a
//! network namespace of its own, which has two more addresses and no way out. Whoever dials one of
//! them there also comes from it.

use std::net::TcpStream;
use std::process::Command;

use orebit_protocol::{Cause, Identity, SyncMode};

use super::peer::{Peer, dial};
use super::server::{Server, until};
use crate::support::{Folder, Ran};

const NEAR: &str = "198.51.100.1";
const FAR: &str = "198.51.100.2";
const LOOPBACK: &str = "127.0.0.1";
const IS_INSIDE: &str = "OREBIT_TEST_IN_NAMESPACE";

fn in_own_network(test: fn()) {
    if std::env::var_os(IS_INSIDE).is_some() {
        return test();
    }
    let unshare = || {
        let mut command = Command::new("unshare");
        command.args(["--user", "--map-root-user", "--net"]);
        command
    };
    if !unshare().arg("true").status().is_ok_and(|status| status.success()) {
        return eprintln!("skipped: this system gives a user no network namespace");
    }
    let script = format!(
        r#"ip link set lo up && ip address add {NEAR}/32 dev lo && ip address add {FAR}/32 dev lo &&
        exec "$0" --exact "$1""#
    );
    let mut again = unshare();
    again.args(["sh", "-c", &script]).arg(std::env::current_exe().unwrap());
    again.arg(std::thread::current().name().unwrap()).env(IS_INSIDE, "1");
    let ran = Ran::from(again.output().unwrap());
    assert!(ran.code == Some(0) && ran.out.contains("1 passed"), "{}{}", ran.out, ran.err);
}

fn serve(folder: &Folder, flags: &str) -> Server {
    let words = format!("serve --data world --json --set wildlife=0 {flags}");
    Server::launch(folder, folder.command(&words)).unwrap()
}

fn at(host: &str) -> String {
    format!("{host}:7407")
}

#[test]
fn a_server_answers_only_where_it_listens_and_warns_beyond_loopback() {
    in_own_network(|| {
        let folder = Folder::new();
        for (flag, expected) in [
            (String::new(), [true, false, false]),
            (format!("--listen {}", at(NEAR)), [false, true, false]),
            (format!("--listen {}", at("0.0.0.0")), [true, true, true]),
        ] {
            let server = serve(&folder, &flag);
            let answers = [LOOPBACK, NEAR, FAR].map(|host| TcpStream::connect(at(host)).is_ok());
            assert_eq!(answers, expected, "{flag}");
            assert_eq!(server.said().contains("in clear"), !flag.is_empty(), "{flag}");
            let mut join = folder.command(&format!("join {} --name ada", at(NEAR)));
            let joined = join.env("OREBIT_TOKENS", folder.path("tokens")).output().unwrap();
            assert_eq!(joined.status.success(), expected[1], "{flag}: {joined:?}");
        }
    });
}

#[test]
fn each_other_address_has_its_own_share_of_connections_whatever_it_claims() {
    in_own_network(|| {
        let folder = Folder::new();
        let server = serve(&folder, "--listen 0.0.0.0:7407 --max-per-address 2");
        let hold = |host| [(); 2].map(|()| dial(&at(host), &[]).unwrap());
        let near = hold(NEAR);
        assert!(dial(&at(NEAR), &[]).is_err());
        assert!(dial(&at(NEAR), &[("x-forwarded-for", "198.51.100.3")]).is_err());
        assert_eq!(server.metric(r#"orebit_closed_total{cause="full"}"#), 2);
        let _others = [FAR, LOOPBACK, LOOPBACK].map(hold);
        drop(near);
        until("the address has room again", || dial(&at(NEAR), &[]).is_ok());
    });
}

#[test]
fn one_address_can_take_only_so_many_seats() {
    in_own_network(|| {
        let folder = Folder::new();
        let _server = serve(&folder, "--listen 0.0.0.0:7407 --max-per-address 64 --paused");
        let join = |host, number: u32| {
            let identity = Identity::newcomer(&format!("player{number}"), None);
            Peer::on(dial(&at(host), &[]).unwrap(), identity, SyncMode::Verified)
        };
        for number in 0..32 {
            join(NEAR, number).until(|peer| peer.token().is_some());
        }
        let mut late = join(NEAR, 32);
        assert!(!late.try_until(|peer| peer.token().is_some()));
        let (cause, text) = late.goodbye();
        assert!(cause == Cause::Refused && text.contains("has taken many seats"), "{text}");
        join(FAR, 32).until(|peer| peer.token().is_some());
    });
}
