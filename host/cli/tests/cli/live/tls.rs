//! The reverse proxy that the manual describes, with a real nginx.

use std::net::{TcpListener, TcpStream};
use std::process::Command;

use super::server::{Server, until};
use crate::background::Background;
use crate::support::{Folder, Ran};

#[test]
fn a_player_joins_over_tls_through_the_manuals_nginx() {
    let folder = Folder::new();
    let server = Server::create(&folder, "--origin https://play.example");
    folder.certify();
    let page = include_str!("../../../../../docs/guides/host.md");
    let block = page.split_once("```nginx").unwrap().1.split_once('\n').unwrap().1;
    let locations = block.split_once("```").unwrap().0.replace("127.0.0.1:7407", &server.address);
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let scratch = scratch.map(|name| format!("{name}_temp_path .;")).concat();
    folder.write(
        "nginx.conf",
        format!(
            "daemon off; master_process off; pid nginx.pid; events {{}}
            http {{ access_log off; {scratch} server {{
                listen {address} ssl; ssl_certificate leaf.pem; ssl_certificate_key leaf.key;
                {locations}
            }} }}"
        ),
    );
    let mut nginx = Command::new("nginx");
    nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder.path(""));
    let _nginx = Background::start(nginx);
    until("nginx listens", || TcpStream::connect(address).is_ok());

    let join = |authority: &str| {
        let mut join =
            folder.command(&format!("join https://{address}/orebit/ --name ada --bot idle"));
        join.env("OREBIT_TOKENS", folder.path("tokens")).env_remove("SSL_CERT_DIR");
        Ran::from(join.env("SSL_CERT_FILE", authority).output().unwrap())
    };
    let (doubted, trusted) = (join("leaf.key"), join("ca.pem"));
    assert!(doubted.code == Some(2) && doubted.err.contains("certificate"), "{doubted:?}");
    assert!(trusted.code == Some(0) && trusted.out.contains("idle is playing"), "{trusted:?}");
}
